// Package model says what each block state looks like: a few flat faces, with
// textures that are worked out from the block's colour. Images and the page
// draw the same models.
package model

import (
	"image/color"
	"sync"
	"sync/atomic"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/once"
)

// Unit is the width of a block, in the lengths that models use.
const Unit = 16

// A Quad is a parallelogram within a block.
type Quad struct {
	Origin  geom.Pos // the corner at the texture's top left
	U, V    geom.Pos // the edges along the texture's width and height
	Texture *Texture
	Crop    [4]int32 // the part of the texture shown: left, top, width and height, of Unit

	Facing geom.Direction
	Flush  bool // it lies in the block's side, where a neighbour may hide it
	Sheet  bool // it has no thickness, and shows from both sides
}

// A Model is the look of one block state, under one tint.
type Model struct {
	Quads []Quad
	// Plan stands in for upright sheets, which have no area from straight above.
	Plan  []Quad
	Color color.RGBA

	Pigment   Pigment // which of its biome's colours it takes
	UpperHalf bool    // it takes that from the block below, so that a tall plant has one colour

	Opaque bool // it hides its neighbours' flush faces
	Bulky  bool // it darkens the corners beside it
	Clear  bool // it is blended over what lies behind, and joins with its like
	Glows  bool // no shadow falls on it
	Wet    bool // it stands in water, which is drawn apart from it
}

// A Library makes each model and texture once. Goroutines may share it.
type Library struct {
	models [1 << 16]atomic.Pointer[Model] // the untinted ones again, where they are quickest to find
	tinted once.Map[tintedState, *Model]
	waters once.Map[Tint, Waters]

	building sync.Mutex
	textures map[Texture]*Texture

	Waters // untinted
}

type tintedState struct {
	state block.State
	tint  Tint
}

// Waters are the models of water: Deep has more above it, and Surface has none.
type Waters struct{ Deep, Surface *Model }

// NewLibrary returns a library that holds only water.
func NewLibrary() *Library {
	l := &Library{textures: map[Texture]*Texture{}}
	l.Waters = l.TintedWaters(Untinted)
	return l
}

const liquidHeight = 14

// TintedWaters returns the models of water under a tint.
func (l *Library) TintedWaters(tint Tint) Waters {
	return l.waters.Get(tint, func() Waters {
		l.building.Lock()
		defer l.building.Unlock()
		return Waters{l.water(Unit, tint), l.water(liquidHeight, tint)}
	})
}

func (l *Library) water(height int32, tint Tint) *Model {
	b := l.builder(block.Water, tint)
	b.Clear, b.Wet = true, false
	// The top must read as water over any bed. The sides are windows on what grows there.
	top, side := rippled(b.Color).faded(138), rippled(b.Color).faded(84)
	b.box(span(0, 0, 0, Unit, height, Unit), topped(top, side, side))
	for i := range b.Quads {
		b.Quads[i].Flush = true
	}
	return b.Model
}

// Of returns the untinted model of a state.
func (l *Library) Of(s block.State) *Model {
	if m := l.models[s].Load(); m != nil {
		return m
	}
	return l.addUntinted(s)
}

func (l *Library) addUntinted(s block.State) *Model {
	m := l.Tinted(s, Untinted)
	l.models[s].Store(m)
	return m
}

// Tinted returns the model of a state under a tint. All the models of one
// state have the same quads, in the same order and with the same gaps.
func (l *Library) Tinted(s block.State, tint Tint) *Model {
	return l.tinted.Get(tintedState{s, tint}, func() *Model {
		l.building.Lock()
		defer l.building.Unlock()
		b := l.builder(s, tint)
		b.build()
		return b.Model
	})
}

func (l *Library) intern(t Texture) *Texture {
	if l.textures[t] == nil {
		l.textures[t] = &t
	}
	return l.textures[t]
}
