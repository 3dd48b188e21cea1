package page

import (
	"fmt"

	"hzsh/runtime/console"
	"hzsh/runtime/render/internal/model"
	"hzsh/runtime/render/internal/scene"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

// A palette numbers the looks that a page needs, and holds their models. A state
// has a look for each tint that it occurs with, all of one name. Look 0 is air.
type palette struct {
	States  []look `json:"states"`
	Deep    water  `json:"deep"` // with Surface, untinted water
	Surface water  `json:"surface"`
	Quads   []quad `json:"quads"`
	Texels  []byte `json:"texels"` // each texture in turn, with premultiplied alpha

	models   *model.Library
	tints    *scene.Tints    // read when the page is encoded
	untinted *[1 << 16]int32 // by state: the number of its look plus one, or 0 if it has none yet
	tinted   map[variant]int
	quads    map[quad]int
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

	// These take the place of the palette's for a block that stands in tinted water.
	Deep    water `json:"deep,omitzero"`
	Surface water `json:"surface,omitzero"`
}

// A water is one of the model.Waters.
type water struct {
	Quads []int `json:"quads"`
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

// A variant is what tells one look from another: a state, its own tint, and that of the water that it stands in.
type variant struct {
	state       block.State
	tint, water model.Tint
}

// Tinted looks are added only while the tables are shorter than this. The rest is kept for the
// untinted ones. The scripts number looks in 16 bits, and a texture of 2,048 rows, which
// is all that WebGL promises, holds 16,384 of our textures or 131,072 quads.
const (
	maxLooks    = 1 << 14
	maxTextures = 1 << 13
	maxQuads    = 1 << 16
)

func newPalette() palette {
	p := palette{
		models: model.NewLibrary(), untinted: new([1 << 16]int32), tinted: map[variant]int{},
		quads: map[quad]int{}, textures: map[*model.Texture]int{},
	}
	p.number(variant{state: block.Air})
	p.Deep, p.Surface = p.waters(model.Untinted)
	return p
}

// varies reports whether a state's look depends on its biome.
func (p *palette) varies(s block.State) bool {
	m := p.models.Of(s)
	return m.Pigment != model.Fixed || m.Wet
}

// variantAt returns the variant of a state at a position in the page's box.
func (p *palette) variantAt(s block.State, at geom.Pos) variant {
	m := p.models.Of(s)
	v := variant{state: s, tint: p.tints.Of(m, at)}
	switch {
	case !m.Wet:
	case m.Pigment == model.Water:
		v.water = v.tint
	default:
		v.water = p.tints.Of(p.models.Deep, at)
	}
	return v
}

// number returns the number of a variant's look. If the tables are full, that is the state's untinted one.
func (p *palette) number(v variant) int {
	if v.tint == model.Untinted && v.water == model.Untinted {
		if p.untinted[v.state] == 0 {
			p.untinted[v.state] = int32(p.add(v)) + 1
		}
		return int(p.untinted[v.state]) - 1
	}
	if number, known := p.tinted[v]; known {
		return number
	}
	if len(p.States) >= maxLooks || len(p.textures) >= maxTextures || len(p.Quads) >= maxQuads {
		return p.number(variant{state: v.state})
	}
	p.tinted[v] = p.add(v)
	return p.tinted[v]
}

func (p *palette) add(v variant) (number int) {
	m := p.models.Tinted(v.state, v.tint)
	l := look{
		Name: console.Safe(v.state.String()), Color: fmt.Sprintf("#%02x%02x%02x", m.Color.R, m.Color.G, m.Color.B), Quads: p.quadsOf(m),
		Rock: v.state.SolidRender(), Opaque: m.Opaque, Bulky: m.Bulky, Clear: m.Clear, Wet: m.Wet,
	}
	if v.water != model.Untinted {
		l.Deep, l.Surface = p.waters(v.water)
	}
	p.States = append(p.States, l)
	return len(p.States) - 1
}

func (p *palette) waters(tint model.Tint) (deep, surface water) {
	models := p.models.TintedWaters(tint)
	return water{p.quadsOf(models.Deep)}, water{p.quadsOf(models.Surface)}
}

// quadsOf numbers a model's quads. The many states of a block, as of leaves, mostly share theirs.
func (p *palette) quadsOf(m *model.Model) []int {
	triple := func(v geom.Pos) [3]int32 { return [3]int32{v.X, v.Y, v.Z} }
	numbers := []int{}
	for _, q := range m.Quads {
		flat := quad{triple(q.Origin), triple(q.U), triple(q.V), triple(q.Facing.Step()), q.Crop, p.texture(q.Texture), q.Flush, q.Sheet, m.Glows}
		if _, known := p.quads[flat]; !known {
			p.quads[flat] = len(p.Quads)
			p.Quads = append(p.Quads, flat)
		}
		numbers = append(numbers, p.quads[flat])
	}
	return numbers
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
