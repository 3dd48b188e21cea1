// Package scenetest builds a few blocks in an empty world from a line of text,
// for tests of the rules that look at a block's neighbours.
package scenetest

import (
	"slices"
	"strings"
	"testing"

	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// Here is the position that a scene is described from.
var Here = geom.Pos{X: 8, Y: 8, Z: 8}

// State parses a state such as oak_log[axis=x], and panics on a mistake.
func State(text string) block.State {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("[=,]", r) })
	return block.MustState(words[0], words[1:]...)
}

// Pos follows a path such as down.east from Here. The path "here" stays there.
func Pos(path string) geom.Pos {
	p := Here
	if path != "here" {
		for step := range strings.SplitSeq(path, ".") {
			p = p.Side(Direction(step))
		}
	}
	return p
}

// Direction returns the direction of that name.
func Direction(name string) geom.Direction {
	return geom.Directions[slices.Index(geom.Down.Names(), name)]
}

// Region returns a region in daylight that holds only the scene, which lists
// paths and states: "down:sand down.east:water". It is closed with the test,
// which fails if the region did.
func Region(tb testing.TB, scene string, options world.Options) *world.Region {
	tb.Helper()
	d := world.Dimension{Height: 32, GenHeight: 32, Light: block.MaxLight}
	w := world.New(d, 0, world.Repeat(world.FlatChunk(d, nil), world.Recipe{}))
	for entry := range strings.FieldsSeq(scene) {
		path, state, _ := strings.Cut(entry, ":")
		if err := w.Set(tb.Context(), Pos(path), State(state)); err != nil {
			tb.Fatal(err)
		}
	}
	r := world.NewRegion(tb.Context(), w, Here.Chunk(), random.NewXoroshiro(0), options)
	tb.Cleanup(func() {
		if err := r.Close(); err != nil {
			tb.Error(err)
		}
	})
	return r
}

// Record returns options under which a region appends its events of the given kinds to a list.
func Record(kinds world.EventKind, events *[]world.Event) world.Options {
	recorder := world.ObserverFunc(kinds, func(e *world.Event) { *events = append(*events, *e) })
	return world.Options{Observers: []world.Observer{recorder}}
}
