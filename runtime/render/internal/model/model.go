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

// A Model is the look of one block state.
type Model struct {
	Quads []Quad
	// Plan stands in for upright sheets, which have no area from straight above.
	Plan  []Quad
	Color color.RGBA

	Opaque bool // it hides its neighbours' flush faces
	Bulky  bool // it darkens the corners beside it
	Clear  bool // it is blended over what lies behind, and joins with its like
	Glows  bool // no shadow falls on it
	Wet    bool // it stands in water, which is drawn apart from it
}

// A Library makes each model and texture once. Goroutines may share it.
type Library struct {
	models [1 << 16]atomic.Pointer[Model]

	building sync.Mutex
	textures map[Texture]*Texture

	// Deep is water with more above it, and Surface water without.
	Deep, Surface *Model
}

// NewLibrary returns a library that holds only water.
func NewLibrary() *Library {
	l := &Library{textures: map[Texture]*Texture{}}
	l.Deep, l.Surface = l.water(Unit), l.water(liquidHeight)
	return l
}

const liquidHeight = 14

func (l *Library) water(height int32) *Model {
	b := l.builder(block.Water)
	b.Clear, b.Wet = true, false
	// The top must read as water over any bed. The sides are windows on what grows there.
	top, side := rippled(b.Color).faded(138), rippled(b.Color).faded(84)
	b.box(span(0, 0, 0, Unit, height, Unit), topped(top, side, side))
	for i := range b.Quads {
		b.Quads[i].Flush = true
	}
	return b.Model
}

// Of returns the model of a state.
func (l *Library) Of(s block.State) *Model {
	if m := l.models[s].Load(); m != nil {
		return m
	}
	return l.build(s)
}

func (l *Library) build(s block.State) *Model {
	l.building.Lock()
	defer l.building.Unlock()
	if l.models[s].Load() == nil {
		b := l.builder(s)
		b.build()
		l.models[s].Store(b.Model)
	}
	return l.models[s].Load()
}

func (l *Library) intern(t Texture) *Texture {
	if l.textures[t] == nil {
		l.textures[t] = &t
	}
	return l.textures[t]
}
