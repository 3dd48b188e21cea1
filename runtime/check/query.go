package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/upgrade"
	"hzsh/worldgen/world"
)

// A limit is how far a query may lie from the corner of the chunk that is being
// decorated, along x and along z.
type limit struct {
	subject string
	// Between safeLow and safeHigh a query always gets an answer. Outside low to
	// high it never does. In between, the zoom of biomes decides.
	safeLow, safeHigh, low, high int32
}

var (
	biomeLimit = limit{"a biome", -14, 29, -18, 33}
	blockLimit = limit{"a block", -16 * world.MaxReach, 16*world.MaxReach + 15, -16 * world.MaxReach, 16*world.MaxReach + 15}
)

// A query is a part of a placed feature that asks the world something at each of its positions.
type query struct {
	limit
	by     codec.Definition
	at     cloud
	around geom.Box // where it may ask, from each position
	path   []codec.Definition
}

// beyond returns how many of a chunk's queries may fall outside some bounds.
func (q query) beyond(low, high int32) float64 {
	inside := q.at.x.within(low-q.around.Min.X, high-q.around.Max.X) * q.at.z.within(low-q.around.Min.Z, high-q.around.Max.Z)
	return q.at.count * (1 - float64(inside))
}

// negligible is a number of queries a chunk that only rounding leaves.
const negligible = 1e-7

// certain reports whether some query gets no answer, whatever the zoom and the feature's size.
func (q query) certain() bool { return q.around == geom.Box{} && q.beyond(q.low, q.high) > negligible }

func (q query) risk() float64 { return q.beyond(q.safeLow, q.safeHigh) }

// queries returns those that may fall too far away, the likeliest first. It leaves
// out what the game's own files alone lead to.
func (s *subject) queries() (queries []query) {
	for _, at := range s.flow.stops {
		if !at.unknown && s.blame(at.path...) != nil {
			queries = append(queries, at.queries()...)
		}
	}
	for _, l := range s.flow.leaves {
		if !l.unknown && s.blame(l.path...) != nil {
			queries = append(queries, s.queriesOf(l)...)
		}
	}
	queries = slices.DeleteFunc(queries, func(q query) bool { return q.risk() <= negligible })
	slices.SortStableFunc(queries, func(a, b query) int { return cmp.Compare(b.risk(), a.risk()) })
	return queries
}

func (at stop) queries() (queries []query) {
	q, one := query{by: at.modifier, at: at.cloud, around: lookAround(at.modifier), path: at.path}, []placement.Modifier{at.modifier}
	if first(one, "biome", "matching_biomes") != nil {
		q.limit = biomeLimit
		queries = append(queries, q)
	}
	if first(one, "block_predicate_filter", "heightmap", "environment_scan", "count_on_every_layer",
		"surface_relative_threshold_filter", "surface_water_depth_filter") != nil {
		q.limit = blockLimit
		queries = append(queries, q)
	}
	return queries
}

// lookAround returns where the predicates in a definition may look, from its position.
func lookAround(def codec.Definition) (around geom.Box) {
	around = around.Including(fieldAs[geom.Pos](def, "offset"))
	for _, child := range codec.Children(def) {
		inner := lookAround(child.Definition)
		around = around.Including(inner.Min).Including(inner.Max)
	}
	if is(def, "volume_match") {
		around = geom.Box{Min: around.Min.Add(fieldAs[geom.Pos](def, "min")), Max: around.Max.Add(fieldAs[geom.Pos](def, "max"))}
	}
	return around
}

// queriesOf lists what a leaf's own feature asks.
func (s *subject) queriesOf(l leaf) (queries []query) {
	own := query{limit: blockLimit, by: l.feature, at: l.cloud, path: l.path}
	extents, _ := s.extentsOf(l)
	for _, e := range extents {
		own.around = own.around.Including(e.Min).Including(e.Max)
	}
	queries = append(queries, own)
	own.limit = biomeLimit
	switch {
	case is(l.feature, "lake") && mayHoldWater(l.feature): // which it freezes by biome
		own.around = geom.Box{Min: geom.Pos{X: -8, Z: -8}, Max: geom.Pos{X: 7, Z: 7}}
	case is(l.feature, "freeze_top_layer"):
		own.around = geom.Box{Max: geom.Pos{X: 15, Z: 15}}
	case len(nested(l.feature)) > 0 || first([]placement.Feature{l.feature}, "matching_biomes") == nil:
		return queries
	}
	return append(queries, own)
}

func mayHoldWater(lake placement.Feature) bool {
	provider := fieldAs[codec.Definition](lake, "fluid")
	return !is(provider, "simple") || fieldAs[block.State](provider, "state").Fluid().IsWater()
}

// checkQueries reports a feature that asks about a chunk which the game does not have at hand.
func (s *subject) checkQueries() {
	queries := s.queries()
	if len(queries) == 0 {
		return
	}
	severity, shown, culpable := Warning, "no trial run showed it", query.certain
	isFar := func(e *world.Event) bool { return e.Kind == world.OnFailure && farQueryIn(e) != nil }
	// The likeliest may lie behind a filter that never passes, so the trials go on long enough for the rarest.
	if seen := s.findExample(queries[len(queries)-1].risk(), isFar); seen != nil {
		far := farQueryIn(&seen.event)
		severity, shown = Error, seen.describe(s, fmt.Sprint("asks about chunk ", far.Chunk))
		culpable = func(q query) bool { return (q.limit == biomeLimit) == far.Biome }
	}
	i := slices.IndexFunc(queries, culpable)
	if i < 0 && severity != Error {
		return // only a trial could tell
	}
	worst := queries[max(i, 0)]
	suspects := slices.Concat([]codec.Definition{worst.at.escaper, worst.at.mover, worst.by}, worst.path)
	game := "the game"
	if culprit := s.blame(suspects...); culprit != nil && s.files[culprit.Meta().Source().File()].Pack.Format < upgrade.FarQueriesCrash {
		severity, game = Warning, upgrade.Current.Version()
	}
	if len(s.biomes) == 0 {
		severity = Warning // it does not run yet
	}
	origins := geom.Between(geom.Pos{X: worst.at.x.low, Z: worst.at.z.low}, geom.Pos{X: worst.at.x.high(), Z: worst.at.z.high()})
	reach := geom.Box{Min: origins.Min.Add(worst.around.Min), Max: origins.Max.Add(worst.around.Max)}
	message := fmt.Sprintf("%s asks for %s too far away, and %s crashes: at %s, %s from the chunk's corner, safe %d..%d\n%s",
		s.name, worst.subject, game, kind(worst.by), reachText(reach), worst.safeLow, worst.safeHigh, shown)
	fix := "make the offsets smaller"
	if is(worst.by, "biome") {
		fix = "put the biome filter before the offsets, or make them smaller"
	}
	s.report(severity, farQuery, message, fix, suspects...)
}

func farQueryIn(failure *world.Event) *world.FarQuery {
	far, _ := errors.AsType[*world.FarQuery](failure.Err)
	return far
}
