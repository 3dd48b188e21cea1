package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"hzsh/runtime/lint"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/upgrade"
	"hzsh/worldgen/world"
)

// A limit is how far a query may lie from the corner of the chunk that is being
// decorated, along x and along z.
type limit struct {
	noun string // what is asked for
	// Between safeLow and safeHigh a query always gets an answer. Outside low to
	// high it never does. In between, the zoom of biomes decides.
	safeLow, safeHigh, low, high int32
}

// The bounds of the chunks whose blocks a feature may read.
const readLow, readHigh = -16 * world.MaxReach, 16*world.MaxReach + 15

var (
	biomeLimit = limit{noun: "a biome", safeLow: -14, safeHigh: 29, low: -18, high: 33}
	blockLimit = limit{noun: "a block", safeLow: readLow, safeHigh: readHigh, low: readLow, high: readHigh}
)

// A query is a part of a placed feature that asks the world something at each of its positions.
type query struct {
	limit
	by     codec.Definition
	at     lint.Positions
	around geom.Box // where it may ask, from each position
	path   []codec.Definition
}

// beyond returns how many of a chunk's queries may fall outside some bounds.
func (q query) beyond(low, high int32) float64 {
	return q.at.Count * q.at.ChanceOutside(q.around, low, high)
}

// risk returns how many of a chunk's queries may get no answer.
func (q query) risk() float64 { return q.beyond(q.safeLow, q.safeHigh) }

// isCertain reports whether some query gets no answer, whatever the zoom and the feature's size.
func (q query) isCertain() bool {
	return q.around == geom.Box{} && q.beyond(q.low, q.high) > negligible
}

// riskyQueries returns those that may fall too far away, the likeliest first. It
// leaves out what the game's own files alone lead to.
func (s *subject) riskyQueries() []query {
	var queries []query
	for _, stop := range s.flow.Stops {
		if !stop.Unknown && s.blame(stop.Path...) != nil {
			queries = append(queries, modifierQueries(stop)...)
		}
	}
	for _, l := range s.flow.Leaves {
		if !l.Unknown && s.blame(l.Path...) != nil {
			queries = append(queries, s.featureQueries(l)...)
		}
	}
	queries = slices.DeleteFunc(queries, func(q query) bool { return q.risk() <= negligible })
	slices.SortStableFunc(queries, func(a, b query) int { return cmp.Compare(b.risk(), a.risk()) })
	return queries
}

// modifierQueries lists what a modifier asks.
func modifierQueries(stop lint.Stop) []query {
	var queries []query
	q := query{by: stop.Modifier, at: stop.Positions, around: predicateReach(stop.Modifier), path: stop.Path}
	alone := []placement.Modifier{stop.Modifier}
	if lint.FindModifier(alone, checksListing) != nil || lint.AsksBiome(stop.Modifier) {
		q.limit = biomeLimit
		queries = append(queries, q)
	}
	if lint.FindModifier(alone, func(t placement.ModifierTraits) bool { return t.ReadsBlocks }) != nil {
		q.limit = blockLimit
		queries = append(queries, q)
	}
	return queries
}

// predicateReach returns where the predicates in a definition may look, from its position.
func predicateReach(def codec.Definition) geom.Box {
	var traits predicate.Traits
	if p, ok := def.(predicate.Predicate); ok {
		traits = predicate.TraitsOf(p)
	}
	reach := geom.Box{}.Including(traits.Offset)
	for _, child := range codec.Children(def) {
		inner := predicateReach(child)
		reach = reach.Including(inner.Min).Including(inner.Max)
	}
	return sweepBox(reach, traits.Volume)
}

// sweepBox returns all that a box covers when it is moved by each of some offsets.
func sweepBox(box, offsets geom.Box) geom.Box {
	return geom.Box{Min: box.Min.Add(offsets.Min), Max: box.Max.Add(offsets.Max)}
}

// featureQueries lists what a leaf's own feature asks. It is taken to read wherever it writes.
func (s *subject) featureQueries(l lint.Leaf) []query {
	blocks := query{limit: blockLimit, by: l.Feature, at: l.Positions, path: l.Path}
	extents, _ := s.extentsOf(l)
	for _, extent := range extents {
		blocks.around = blocks.around.Including(extent.Min).Including(extent.Max)
	}
	biomes := blocks
	biomes.limit = biomeLimit
	switch _, isFormer := s.formerBiomeArea(l); {
	case isFormer:
		// No trial can show what it asked in its own version: see checkFormerLakes.
	case l.Traits.BiomeArea != nil:
		biomes.around = *l.Traits.BiomeArea
		return []query{blocks, biomes}
	case len(lint.Nested(l.Feature)) == 0 && lint.AsksBiome(l.Feature):
		return []query{blocks, biomes}
	}
	return []query{blocks}
}

// checkQueries reports a feature that asks about a chunk which the game does not have at hand.
func (s *subject) checkQueries() {
	s.checkFormerLakes()
	queries := s.riskyQueries()
	if len(queries) == 0 {
		return
	}
	// The likeliest may lie behind a filter that never passes, so the trials go on long enough for the rarest.
	rarest := queries[len(queries)-1]
	seen := s.findExample(rarest.risk(), func(e *world.Event) bool { return farQueryIn(e) != nil })
	if seen == nil {
		// Of a query that is not certain to fail, only a trial could tell.
		if i := slices.IndexFunc(queries, query.isCertain); i >= 0 {
			s.reportQuery(queries[i], Warning, noExample)
		}
		return
	}
	far := farQueryIn(&seen.event)
	worst := queries[0]
	if i := slices.IndexFunc(queries, func(q query) bool { return (q.limit == biomeLimit) == far.Biome }); i >= 0 {
		worst = queries[i]
	}
	s.reportQuery(worst, Error, seen.describe(s, fmt.Sprint("asks about chunk ", far.Chunk)))
}

func (s *subject) reportQuery(q query, severity Severity, shown string) {
	suspects := append([]codec.Definition{q.at.Escaper, q.at.Mover, q.by}, q.path...)
	game := "the game"
	if culprit := s.blame(suspects...); culprit != nil && s.fileOf(culprit).Pack.Format < upgrade.FarQueriesCrash {
		severity = Warning // the pack's own version lets it pass
		game = upgrade.Current.Version()
	}
	if len(s.biomes) == 0 {
		severity = Warning // it does not run yet
	}
	reach := sweepBox(q.around, q.at.Box())
	message := fmt.Sprintf(
		"%s asks for %s too far away, and %s crashes: at %s, %s from the chunk's corner, safe %d..%d\n%s",
		s.name, q.noun, game, typeName(q.by), reachText(reach), q.safeLow, q.safeHigh, shown)
	fix := "make the offsets smaller"
	if m, ok := q.by.(placement.Modifier); ok && placement.TraitsOfModifier(m).ChecksListing {
		fix = "put the biome filter before the offsets, or make them smaller"
	}
	s.report(severity, farQuery, message, fix, suspects...)
}

// farQueryIn returns the far query with which an event ends a run, or nil.
func farQueryIn(e *world.Event) *world.FarQuery {
	if e.Kind != world.OnFailure {
		return nil
	}
	far, _ := errors.AsType[*world.FarQuery](e.Err)
	return far
}
