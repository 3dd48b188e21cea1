package placement

import (
	"slices"

	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// modifierEvents are those that a walk does not report.
const modifierEvents = world.OnBeginModifier | world.OnEmit | world.OnEndModifier

// A link is a modifier that is either a mover or a Repeater.
type link struct {
	mover    mover
	repeater Repeater
}

// linksOf returns nil unless each modifier is a link, and the last a mover.
func linksOf(chain []Modifier) []link {
	links := make([]link, len(chain))
	for i, m := range chain {
		switch m := m.(type) {
		case mover:
			links[i].mover = m
		case Repeater:
			links[i].repeater = m
		default:
			return nil
		}
	}
	if len(links) == 0 || links[len(links)-1].mover == nil {
		return nil
	}
	return links
}

// A walk is a quicker way through a chain of links, as nearly all chains are. It
// keeps its positions on Go's stack. Only a failure puts them in the placer's
// buffers, where the game would have left them.
type walk struct {
	*Placer
	c           *Context
	placed, top *Placed
	waiting     int32 // the positions that would be pending
}

// from takes a position through the links from an index on, and then to the feature.
func (w *walk) from(index int, pos geom.Pos) (placed bool) {
	c, links := w.c, w.placed.links
	c.top = w.top
	for ; index < len(links); index++ {
		if !c.Spend(modifierCost) {
			w.leave(index, pos, 1)
			return false
		}
		if links[index].mover == nil {
			return w.repeat(index, pos)
		}
		moved, kept := links[index].mover.move(c, pos)
		if c.Failed() {
			c.unwind(w.placed.Placement[index], pos)
			return false
		}
		if !kept {
			return false
		}
		w.given[index]++
		pos = moved
	}
	placed = c.PlaceFeature(w.placed.Feature, pos)
	if c.Failed() {
		w.modified = append(w.modified, pos)
	}
	return placed
}

// repeat is from, for a link that is a Repeater.
func (w *walk) repeat(index int, pos geom.Pos) (anyPlaced bool) {
	c, m := w.c, w.placed.links[index].repeater
	n := max(repetitions(m, c, pos), 0)
	if room := maxPending - w.waiting; n > room && !c.Failed() {
		w.modified = slices.Repeat([]geom.Pos{pos}, int(room))
		c.Fail(errTooManyPending)
	}
	if c.Failed() {
		c.unwind(m, pos)
		return false
	}
	w.given[index] += n
	w.waiting += n
	for left := n - 1; left >= 0; left-- {
		w.waiting--
		anyPlaced = w.from(index+1, pos) || anyPlaced
		if c.Failed() {
			w.leave(index+1, pos, left)
			break
		}
	}
	return anyPlaced
}

// leave makes copies of a position wait for a modifier, beneath those that have been left already.
func (w *walk) leave(index int, pos geom.Pos, copies int32) {
	w.pending = slices.Insert(w.pending, 0, slices.Repeat([]Pending{{pos, int32(index)}}, int(copies))...)
}
