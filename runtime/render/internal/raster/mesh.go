package raster

import (
	"context"
	"slices"

	"hzsh/runtime/render/internal/model"
	"hzsh/runtime/render/internal/scene"
	"hzsh/runtime/survey"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// A face is a quad of a block in the scene.
type face struct {
	*model.Quad
	of    *model.Model
	block geom.Pos
	state block.State
}

func (f *face) swatch() Swatch { return Swatch{f.state.Block(), f.of.Color} }

// A facet is a face in the eight bytes that a mesh keeps of it. A landscape has millions.
type facet struct {
	x, y  uint16 // from the box's lowest corner
	state block.State
	list  quadList
	quad  uint8 // in that list
}

// A quadList is one of the lists of quads that a block may show.
type quadList uint8

const (
	ownQuads quadList = iota
	planQuads
	surfaceWater
	deepWater
)

// of returns the list's quads in a model.
func (l quadList) of(look *model.Model) []model.Quad {
	if l == planQuads {
		return look.Plan
	}
	return look.Quads
}

// A mesh is the faces of a grid that no neighbour hides.
type mesh struct {
	grid   *scene.Grid
	tints  *scene.Tints
	models *model.Library
	camera Camera
	viewed [len(geom.Directions)]bool // whether the lens or the sun sees what faces that way
	planes []plane                    // by z, from the box's lowest
}

// A plane is the facets of one z, from the bottom up and then from west to east.
type plane struct{ opaque, clear []facet }

func newMesh(ctx context.Context, grid *scene.Grid, models *model.Library, shot Shot) *mesh {
	m := &mesh{grid: grid, tints: grid.Tints(ctx), models: models, camera: shot.Camera}
	lens, sun := shot.Lens(), shot.sun()
	for _, d := range geom.Directions {
		m.viewed[d] = lens.sees(d) || shot.Shadows && sun.sees(d)
	}
	const planesAtOnce = 32
	for planes := range survey.InOrder(ctx, shot.Jobs, spans(int(grid.Box.Size().Z), planesAtOnce), m.findPlanes) {
		m.planes = append(m.planes, planes...)
	}
	return m
}

func (m *mesh) findPlanes(_ context.Context, zs span) (planes []plane) {
	w := newWindow(m.grid, m.models, int32(zs.first))
	var found plane
	for range zs.end - zs.first {
		found = plane{found.opaque[:0], found.clear[:0]}
		for at := range w.exposed {
			m.addBlock(&found, w, at)
		}
		planes = append(planes, plane{slices.Clone(found.opaque), slices.Clone(found.clear)})
		w.advance()
	}
	return planes
}

func (m *mesh) addBlock(to *plane, w *window, at int) {
	state := w.here.states[at]
	m.add(to, w, at, state, ownQuads)
	if m.camera == FromAbove {
		m.add(to, w, at, state, planQuads)
	}
	switch {
	case !m.models.Of(state).Wet:
	case m.models.Of(w.beside(at, geom.Up)).Wet:
		m.add(to, w, at, block.Water, deepWater)
	default:
		m.add(to, w, at, block.Water, surfaceWater)
	}
}

func (m *mesh) add(to *plane, w *window, at int, state block.State, list quadList) {
	look := m.model(state, list)
	quads := list.of(look)
	for i := range quads {
		q := &quads[i]
		if !m.viewed[q.Facing] && !q.Sheet || q.Flush && hides(m.models.Of(w.beside(at, q.Facing)), look, state) {
			continue
		}
		x, y := w.place(at)
		if f := (facet{x, y, state, list, uint8(i)}); look.Clear {
			to.clear = append(to.clear, f)
		} else {
			to.opaque = append(to.opaque, f)
		}
	}
}

// model returns the untinted model that a list of quads is part of.
func (m *mesh) model(state block.State, list quadList) *model.Model {
	switch list {
	case surfaceWater:
		return m.models.Surface
	case deepWater:
		return m.models.Deep
	}
	return m.models.Of(state)
}

func (m *mesh) tintedModel(state block.State, list quadList, tint model.Tint) *model.Model {
	switch list {
	case surfaceWater:
		return m.models.TintedWaters(tint).Surface
	case deepWater:
		return m.models.TintedWaters(tint).Deep
	}
	return m.models.Tinted(state, tint)
}

// face returns the face that a facet of plane z stands for. It is untinted, which does for its shape.
func (m *mesh) face(f *facet, z int) face {
	look := m.model(f.state, f.list)
	return face{&f.list.of(look)[f.quad], look, m.grid.Box.Min.Offset(int32(f.x), int32(f.y), int32(z)), f.state}
}

// tintedFace is face in the colours of the block's biome.
func (m *mesh) tintedFace(f *facet, z int) face {
	tinted := m.face(f, z)
	if tint := m.tints.Of(tinted.of, tinted.block); tint != model.Untinted {
		tinted.of = m.tintedModel(f.state, f.list, tint)
		tinted.Quad = &f.list.of(tinted.of)[f.quad]
	}
	return tinted
}

func (m *mesh) at(p geom.Pos) *model.Model { return m.models.Of(m.grid.At(p)) }

func hides(neighbour, look *model.Model, state block.State) bool {
	return neighbour.Opaque || look.Clear && (neighbour == look || state == block.Water && neighbour.Wet)
}

// corners returns the corner of f at which its texture starts, and those at the
// ends of its U and V, in model units from the box's lowest corner.
func (m *mesh) corners(f *face) [3]geom.Pos {
	origin := times(f.block.Sub(m.grid.Box.Min), model.Unit).Add(f.Origin)
	return [3]geom.Pos{origin, origin.Add(f.U), origin.Add(f.V)}
}

// openness returns the light that reaches each corner of f past the blocks
// beside it, of 256: first along U, then along V.
func (m *mesh) openness(f *face) [4]int32 {
	if f.Sheet || f.of.Glows {
		return [4]int32{256, 256, 256, 256}
	}
	front := f.block
	if f.Flush {
		front = front.Side(f.Facing)
	}
	var light [4]int32
	for corner := range light {
		u, v := sign(f.U, corner&1 != 0), sign(f.V, corner&2 != 0)
		light[corner] = 256
		for _, p := range []geom.Pos{front, front.Add(u), front.Add(v), front.Add(u).Add(v)} {
			if m.at(p).Bulky {
				light[corner] -= 30
			}
		}
	}
	return light
}

// sign returns one step along v, or against it.
func sign(v geom.Pos, along bool) geom.Pos {
	step := geom.Pos{X: min(max(v.X, -1), 1), Y: min(max(v.Y, -1), 1), Z: min(max(v.Z, -1), 1)}
	if along {
		return step
	}
	return times(step, -1)
}
