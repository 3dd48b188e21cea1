package funnel

import (
	"cmp"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/survival"
	"hzsh/worldgen/world"
)

// A cause is why a position was lost. It is put into words only when asked for.
type cause struct {
	phrase    string           // a feature's own words
	predicate codec.Definition // or the predicate that decided
	held      bool             // by holding, inside a not
	light     int32            // one more than the brightness that it found, if it asked
	ground    bool
	luck      bool
}

// A sighting is one loss.
type sighting struct {
	cause
	found string // the id of a block or a biome
	y     int32
}

// causes counts sightings, in the order first met.
type causes []*count

type count struct {
	cause
	times int64
	y     span
	found []Found
}

func (c *causes) add(s sighting) {
	i := slices.IndexFunc(*c, func(n *count) bool { return n.cause == s.cause })
	if i < 0 {
		i, *c = len(*c), append(*c, &count{cause: s.cause})
	}
	n := (*c)[i]
	n.times++
	n.y.add(s.y)
	if i := slices.IndexFunc(n.found, func(f Found) bool { return f.ID == s.found }); i >= 0 {
		n.found[i].Count++
	} else if s.found != "" {
		n.found = append(n.found, Found{s.found, 1})
	}
}

// ranked returns the reasons of a stage, commonest first.
func (c causes) ranked(stage codec.Definition) (reasons []Reason) {
	for _, n := range c {
		found := slices.Clone(n.found)
		slices.SortStableFunc(found, func(a, b Found) int { return cmp.Compare(b.Count, a.Count) })
		reasons = append(reasons, Reason{n.text(stage), n.times, [2]int32{n.y.low, n.y.high}, found, n.ground, n.luck})
	}
	slices.SortStableFunc(reasons, func(a, b Reason) int { return cmp.Compare(b.Count, a.Count) })
	return reasons
}

// A witness keeps what a modifier saw of the world while it had one position.
type witness struct {
	biome string
	tests int // the outermost predicates that were asked
	depth int

	reads   []read // of the innermost predicate
	light   int32
	nested  bool     // the predicate that is ending asked others
	decider sighting // what settled the last predicate

	survivors map[codec.Definition]survivor
}

type read struct {
	pos   geom.Pos
	state block.State
}

// A survivor is where a would_survive chiefly looks, from its position.
type survivor struct {
	offset geom.Pos
	side   geom.Direction
}

func (w *witness) reset() { *w = witness{reads: w.reads[:0], survivors: w.survivors} }

func (w *witness) observe(e *world.Event) {
	switch e.Kind {
	case world.OnBiome:
		w.biome = e.Biome.String()
	case world.OnRead:
		if w.depth > 0 {
			w.reads = append(w.reads, read{e.Pos, e.State})
		}
	case world.OnQuery:
		if e.Text == world.QueryBrightness {
			w.light = e.Value + 1
		}
	case world.OnBeginTest:
		w.reads, w.light, w.nested = w.reads[:0], 0, false
		w.depth++
	case world.OnEndTest:
		w.decide(e)
		if w.depth--; w.depth == 0 {
			w.tests++
		}
		w.nested = true
	}
}

// decide passes the blame down to the last predicate that was asked, except where
// it took all of them to give the answer.
func (w *witness) decide(e *world.Event) {
	name := e.Def.Meta().Type().Name
	if w.nested {
		if name == "any_of" && !e.OK || name == "all_of" && e.OK {
			w.decider.cause = cause{predicate: e.Def, held: e.OK}
		}
		return
	}
	w.decider = sighting{cause: cause{predicate: e.Def, held: e.OK, light: w.light}, y: e.Pos.Y}
	if name == "matching_biomes" {
		w.decider.found = w.biome
	}
	if len(w.reads) == 0 {
		return
	}
	seen := w.reads[len(w.reads)-1]
	if name == "would_survive" {
		s := w.survivor(e.Def)
		w.decider.ground = s.side == geom.Down && seen.pos == e.Pos.Add(s.offset).Down(1) && !e.OK && w.light == 0
		if i := slices.IndexFunc(w.reads, func(r read) bool { return r.pos == e.Pos.Add(s.offset).Side(s.side) }); i >= 0 {
			seen = w.reads[i]
		}
	}
	w.decider.found, w.decider.y = seen.state.Block().Name(), seen.pos.Y
}

func (w *witness) survivor(def codec.Definition) survivor {
	s, known := w.survivors[def]
	if !known {
		_, s.side = survival.Needs(stateOf(def))
		if s.offset = offsetOf(def); w.survivors == nil {
			w.survivors = map[codec.Definition]survivor{}
		}
		w.survivors[def] = s
	}
	return s
}

// blame says why a modifier made nothing of a position.
func (w *witness) blame(modifier codec.Definition, p geom.Pos) sighting {
	s := sighting{y: p.Y}
	switch modifier.Meta().Type().Name {
	case "block_predicate_filter":
		return w.decider
	case "environment_scan":
		if w.tests == 1 { // it could not even start
			return w.decider
		}
	case "biome":
		s.found = w.biome
	case "rarity_filter", "random_chance", "count", "noise_based_count", "noise_threshold_count":
		s.luck = true
	}
	return s
}
