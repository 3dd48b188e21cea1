package model

import (
	"strconv"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/resource"
)

// A builder puts together the model of one state.
type builder struct {
	*Model
	library *Library
	state   block.State
	name    string // without the game's namespace
	tint    Tint
}

func (l *Library) builder(s block.State, tint Tint) builder {
	name := resource.Short(s.Block().Name())
	m := &Model{Color: dyes[name].color(s.Block(), tint), Pigment: dyes[name].pigment, Wet: s.Fluid().IsWater()}
	return builder{m, l, s, name, tint}
}

// named reports whether any of the words is part of the block's name.
func (b builder) named(words ...string) bool {
	for _, word := range words {
		if strings.Contains(b.name, word) {
			return true
		}
	}
	return false
}

// value returns a property's value, or "" if the block lacks it.
func (b builder) value(property string) string {
	if p := b.state.Block().Property(property); p != nil {
		return b.state.Value(p)
	}
	return ""
}

// number returns an integer property, or 0 if the block lacks it.
func (b builder) number(property string) int32 {
	n, _ := strconv.ParseInt(b.value(property), 10, 32)
	return int32(n)
}

// facing returns where the block points, which is up if it has no say.
func (b builder) facing() geom.Direction {
	if p := b.state.Block().Property("facing"); p != nil {
		return b.state.Direction(p)
	}
	return geom.Up
}

// joins reports whether the block reaches out to one side.
func (b builder) joins(d geom.Direction) bool {
	v := b.value(d.String())
	return v != "" && v != "false" && v != "none"
}

// A skin has a texture for each direction.
type skin [6]Texture

func all(t Texture) skin { return skin{t, t, t, t, t, t} }

func topped(top, side, bottom Texture) skin { return skin{bottom, top, side, side, side, side} }

// span returns the space between two corners, which unlike a box of blocks ends at Max.
func span(x0, y0, z0, x1, y1, z1 int32) geom.Box {
	return geom.Between(geom.Pos{X: x0, Y: y0, Z: z0}, geom.Pos{X: x1, Y: y1, Z: z1})
}

var whole = span(0, 0, 0, Unit, Unit, Unit)

// post returns an upright span in the middle of the block.
func post(width, bottom, top int32) geom.Box {
	low, high := (Unit-width)/2, (Unit+width)/2
	return span(low, bottom, low, high, top, high)
}

// pointed tips a span over, so that what was its top points toward d.
func pointed(s geom.Box, d geom.Direction) geom.Box {
	tip := func(p geom.Pos) geom.Pos {
		if d == geom.Down || d == geom.North || d == geom.West {
			p.Y = Unit - p.Y
		}
		switch d.Axis() {
		case geom.X:
			p.X, p.Y = p.Y, p.X
		case geom.Z:
			p.Z, p.Y = p.Y, p.Z
		}
		return p
	}
	return geom.Between(tip(s.Min), tip(s.Max))
}

// turned swings a span round, so that what was its north side faces d.
func turned(s geom.Box, d geom.Direction) geom.Box {
	for at := geom.North; at != d && d.Horizontal(); at = at.Clockwise() {
		s = span(Unit-s.Min.Z, s.Min.Y, s.Min.X, Unit-s.Max.Z, s.Max.Y, s.Max.X)
	}
	return s
}

// against returns a plate that lies against the block's side toward d.
func against(d geom.Direction, thickness int32) geom.Box {
	return pointed(post(Unit, Unit-thickness, Unit), d)
}

// face returns one side of a span.
func (b builder) face(s geom.Box, d geom.Direction, t Texture) Quad {
	size := s.Max.Sub(s.Min)
	q := Quad{Origin: s.Min, Facing: d, Texture: b.library.intern(t)}
	level := func(low, high int32) int32 {
		if d == geom.Up || d == geom.South || d == geom.East {
			q.Flush = high == Unit
			return high
		}
		q.Flush = low == 0
		return low
	}
	switch d.Axis() {
	case geom.X:
		q.Origin.X = level(s.Min.X, s.Max.X)
		q.Origin.Y = s.Max.Y
		q.U.Z = size.Z
		q.V.Y = -size.Y
		q.Crop = [4]int32{s.Min.Z, Unit - s.Max.Y, size.Z, size.Y}
	case geom.Y:
		q.Origin.Y = level(s.Min.Y, s.Max.Y)
		q.U.X = size.X
		q.V.Z = size.Z
		q.Crop = [4]int32{s.Min.X, s.Min.Z, size.X, size.Z}
	case geom.Z:
		q.Origin.Z = level(s.Min.Z, s.Max.Z)
		q.Origin.Y = s.Max.Y
		q.U.X = size.X
		q.V.Y = -size.Y
		q.Crop = [4]int32{s.Min.X, Unit - s.Max.Y, size.X, size.Y}
	}
	return q
}

func (b builder) box(s geom.Box, k skin) {
	for _, d := range geom.Directions {
		b.Quads = append(b.Quads, b.face(s, d, k[d]))
	}
}

// solid adds spans of the block's own material.
func (b builder) solid(spans ...geom.Box) {
	k := b.material()
	for _, s := range spans {
		b.box(s, k)
	}
}

// sheet adds a film at a distance from the block's side toward d.
func (b builder) sheet(d geom.Direction, distance int32, t Texture) {
	q := b.face(against(d, distance), d.Opposite(), t)
	q.Sheet = true
	b.Quads = append(b.Quads, q)
}

// cross adds two upright sheets from corner to corner, as plants are drawn.
func (b builder) cross(t Texture) {
	const inset, width = 1, Unit - 2
	for _, across := range []int32{width, -width} {
		b.Quads = append(b.Quads, Quad{
			Origin: geom.Pos{X: inset, Y: Unit, Z: (Unit - across) / 2},
			U:      geom.Pos{X: width, Z: across}, V: geom.Pos{Y: -Unit},
			Texture: b.library.intern(t), Crop: [4]int32{0, 0, Unit, Unit}, Facing: geom.Up, Sheet: true,
		})
	}
	b.Plan = []Quad{b.face(post(Unit, 0, Unit/2), geom.Up, rosette.in(b.Color, b.Color))}
}
