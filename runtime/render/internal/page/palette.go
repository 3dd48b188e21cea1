package page

import (
	"fmt"

	"hzsh/runtime/console"
	"hzsh/runtime/render/internal/model"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// A palette numbers the states that a page needs, and holds their models. State 0 is air.
type palette struct {
	States  []look `json:"states"`
	Deep    look   `json:"deep"`
	Surface look   `json:"surface"`
	Quads   []quad `json:"quads"`
	Texels  []byte `json:"texels"` // each texture in turn, with premultiplied alpha

	models   *model.Library
	states   *[1 << 16]int32 // the number of each plus one, or 0 if it has none yet
	textures map[*model.Texture]int
}

// A look is a model.Model, and the state that has it.
type look struct {
	Name   string `json:"name"`
	Color  string `json:"color"`
	Quads  []int  `json:"quads"`
	Rock   bool   `json:"rock,omitzero"`
	Opaque bool   `json:"opaque,omitzero"`
	Bulky  bool   `json:"bulky,omitzero"`
	Clear  bool   `json:"clear,omitzero"`
	Wet    bool   `json:"wet,omitzero"`
}

// A quad is a model.Quad.
type quad struct {
	Origin  [3]int32 `json:"origin"`
	U       [3]int32 `json:"u"`
	V       [3]int32 `json:"v"`
	Normal  [3]int32 `json:"normal"`
	Crop    [4]int32 `json:"crop"`
	Texture int      `json:"texture"`
	Flush   bool     `json:"flush,omitzero"`
	Sheet   bool     `json:"sheet,omitzero"`
	Glows   bool     `json:"glows,omitzero"`
}

func newPalette() palette {
	p := palette{models: model.NewLibrary(), states: new([1 << 16]int32), textures: map[*model.Texture]int{}}
	p.number(block.Air)
	p.Deep, p.Surface = p.look(p.models.Deep), p.look(p.models.Surface)
	return p
}

func (p *palette) number(s block.State) int {
	if p.states[s] == 0 {
		p.add(s)
	}
	return int(p.states[s]) - 1
}

func (p *palette) add(s block.State) {
	l := p.look(p.models.Of(s))
	l.Name, l.Rock = console.Safe(s.String()), s.SolidRender()
	p.States = append(p.States, l)
	p.states[s] = int32(len(p.States))
}

func (p *palette) look(m *model.Model) look {
	l := look{
		Color: fmt.Sprintf("#%02x%02x%02x", m.Color.R, m.Color.G, m.Color.B), Quads: []int{},
		Opaque: m.Opaque, Bulky: m.Bulky, Clear: m.Clear, Wet: m.Wet,
	}
	triple := func(v geom.Pos) [3]int32 { return [3]int32{v.X, v.Y, v.Z} }
	for _, q := range m.Quads {
		l.Quads = append(l.Quads, len(p.Quads))
		p.Quads = append(p.Quads, quad{triple(q.Origin), triple(q.U), triple(q.V), triple(q.Facing.Step()), q.Crop, p.texture(q.Texture), q.Flush, q.Sheet, m.Glows})
	}
	return l
}

func (p *palette) texture(t *model.Texture) int {
	if _, known := p.textures[t]; !known {
		p.textures[t] = len(p.textures)
		for _, c := range t {
			c = model.Shade(c, int(c.A)*100/255)
			p.Texels = append(p.Texels, c.R, c.G, c.B, c.A)
		}
	}
	return p.textures[t]
}
