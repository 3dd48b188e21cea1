package raster

import (
	"hzsh/runtime/render/internal/model"
	"hzsh/runtime/render/internal/scene"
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

// A mesh is the faces of a grid that no neighbour hides.
type mesh struct {
	grid          *scene.Grid
	models        *model.Library
	opaque, clear []face
}

func newMesh(grid *scene.Grid, models *model.Library, camera Camera) *mesh {
	m := &mesh{grid: grid, models: models}
	for p := range grid.Box.All() {
		state := grid.States[grid.Index(p)]
		if state == block.Air {
			continue
		}
		look := models.Of(state)
		m.add(p, state, look, look.Quads)
		if camera == FromAbove {
			m.add(p, state, look, look.Plan)
		}
		if look.Wet {
			water := models.Surface
			if m.at(p.Up(1)).Wet {
				water = models.Deep
			}
			m.add(p, block.Water, water, water.Quads)
		}
	}
	return m
}

func (m *mesh) at(p geom.Pos) *model.Model { return m.models.Of(m.grid.At(p)) }

func (m *mesh) add(p geom.Pos, state block.State, look *model.Model, quads []model.Quad) {
	for i := range quads {
		q := &quads[i]
		// No camera looks up.
		if q.Facing == geom.Down && !q.Sheet || q.Flush && hides(m.at(p.Side(q.Facing)), look, state) {
			continue
		}
		if f := (face{q, look, p, state}); look.Clear {
			m.clear = append(m.clear, f)
		} else {
			m.opaque = append(m.opaque, f)
		}
	}
}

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
