package placement

import (
	"fmt"
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// maxPending bounds the positions that wait in one placer.
const maxPending = 1 << 20

var errTooManyPending = fmt.Errorf("more positions wait than the limit of %d", maxPending)

// A Placer runs chains of modifiers. A modifier handles one position completely
// before its outputs are followed, in order and depth first.
//
// As in the game, a failure leaves the buffers as they were, and the placer's
// next chain inherits what is in them. The zero Placer is ready to use.
type Placer struct {
	pending  []Pending  // a stack
	modified []geom.Pos // the outputs of the current modifier
	given    []int32    // how many each modifier of the current chain has given

	context *Context
	collect func(geom.Pos) // made once, so that a position costs no allocation
}

// Pending is a position that waits for the modifier at an index of the chain.
type Pending struct {
	Pos   geom.Pos
	Index int32
}

// Buffers returns what a failure has left behind: the positions that wait, the
// next one last, and the outputs of the modifier that ran last.
func (p *Placer) Buffers() (pending []Pending, modified []geom.Pos) {
	return slices.Clone(p.pending), slices.Clone(p.modified)
}

// Place runs a placed feature, in which the biome filter is an error. It
// reports whether the feature was placed at any position.
func (p *Placer) Place(c *Context, placed *Placed, origin geom.Pos) bool {
	return p.place(c, placed, nil, origin)
}

// PlaceWithBiomeCheck is Place for an outermost placed feature, which the biome
// filter then looks for. It has a whole work budget of its own.
func (p *Placer) PlaceWithBiomeCheck(c *Context, placed *Placed, origin geom.Pos) bool {
	c.RenewBudget()
	return p.place(c, placed, placed, origin)
}

func (p *Placer) place(c *Context, placed, top *Placed, origin geom.Pos) bool {
	if !begin(c, placed, origin) {
		return false
	}
	p.given = append(p.given[:0], make([]int32, len(placed.Placement))...)
	anyPlaced := p.run(c, placed, top, origin)
	attempts := int32(1)
	for _, n := range p.given {
		attempts = max(attempts, n)
	}
	return end(c, placed, origin, anyPlaced, attempts)
}

func (p *Placer) run(c *Context, placed, top *Placed, origin geom.Pos) bool {
	chain := placed.Placement
	if len(chain) == 0 {
		return c.PlaceFeature(placed.Feature, origin)
	}
	if placed.links != nil && len(p.pending)+len(p.modified) == 0 && !c.Watching(modifierEvents) {
		w := walk{Placer: p, c: c, placed: placed, top: top}
		return w.from(0, origin)
	}
	p.context = c
	if p.collect == nil {
		p.collect = p.add
	}
	anyPlaced := false
	p.pending = append(p.pending, Pending{origin, 0})
	for len(p.pending) > 0 && c.Spend(modifierCost) {
		next := p.pending[len(p.pending)-1]
		p.pending = p.pending[:len(p.pending)-1]
		if !p.modify(c, chain, top, next) {
			break
		}
		p.given[next.Index] += int32(len(p.modified))
		if int(next.Index)+1 < len(chain) {
			p.push(next.Index + 1)
		} else {
			for _, pos := range p.modified {
				anyPlaced = c.PlaceFeature(placed.Feature, pos) || anyPlaced
			}
		}
		if !c.Failed() {
			p.modified = p.modified[:0]
		}
	}
	return anyPlaced
}

// modify runs one modifier on one position, and reports whether that went well.
func (p *Placer) modify(c *Context, chain []Modifier, top *Placed, next Pending) bool {
	if int(next.Index) >= len(chain) {
		c.Fail(fmt.Errorf("an earlier failure left a position waiting for modifier %d, and this chain has %d", next.Index, len(chain)))
		return false
	}
	m := chain[next.Index]
	watched := c.Watching(world.OnBeginModifier | world.OnEndModifier)
	if watched {
		c.Report(world.Event{Kind: world.OnBeginModifier, Def: m, Pos: next.Pos, Index: next.Index})
	}
	before := len(p.modified)
	c.top = top
	m.Modify(c, next.Pos, p.collect)
	if c.Failed() {
		c.unwind(m, next.Pos)
		return false
	}
	if watched {
		c.Report(world.Event{Kind: world.OnEndModifier, Def: m, Pos: next.Pos, Index: next.Index, Value: int32(len(p.modified) - before)})
	}
	return true
}

func (p *Placer) add(pos geom.Pos) {
	c := p.context
	if len(p.pending)+len(p.modified) >= maxPending {
		c.Fail(errTooManyPending)
	}
	if c.Failed() {
		return
	}
	p.modified = append(p.modified, pos)
	if c.Watching(world.OnEmit) {
		c.Report(world.Event{Kind: world.OnEmit, Pos: pos})
	}
}

// push stacks the outputs last first, so that they are followed in order.
func (p *Placer) push(index int32) {
	for _, pos := range slices.Backward(p.modified) {
		p.pending = append(p.pending, Pending{pos, index})
	}
}
