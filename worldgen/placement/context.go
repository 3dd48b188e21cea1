package placement

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/predicate"
	"hzsh/worldgen/state"
	"hzsh/worldgen/world"
)

// Biomes answers the biome filter.
type Biomes interface {
	// Lists reports whether the biome lists p, or a placed feature equal to it.
	Lists(b world.Biome, p *Placed) bool
}

// A Context is all that a feature or a modifier has to work with.
type Context struct {
	*world.Region

	biomes  Biomes
	top     *Placed   // what the biome filter looks for; nil in a nested chain
	spare   []*Placer // for nested chains
	failure *Error
	asked   *Listings
}

// Listings are the biome filter's answers about one placed feature.
type Listings struct {
	placed  *Placed
	answers []listing
}

type listing struct {
	biome  world.Biome
	listed bool
}

// KeepListingsIn has the biome filter keep its answers in l, which other contexts with
// the same Biomes may have used before.
func (c *Context) KeepListingsIn(l *Listings) { c.asked = l }

// lists reports whether a biome lists the outermost placed feature.
func (c *Context) lists(b world.Biome) bool {
	const maxAnswers = 8 // as each is searched
	l := c.asked
	if l.placed != c.top {
		l.placed, l.answers = c.top, l.answers[:0]
	}
	for _, answer := range l.answers {
		if answer.biome == b {
			return answer.listed
		}
	}
	if len(l.answers) == maxAnswers {
		l.answers = l.answers[:0]
	}
	listed := c.biomes.Lists(b, c.top)
	l.answers = append(l.answers, listing{b, listed})
	return listed
}

// NewContext returns the context of a run in r. With nil biomes, every biome
// passes the filter.
func NewContext(r *world.Region, biomes Biomes) *Context {
	return &Context{Region: r, biomes: biomes, asked: new(Listings)}
}

// Close closes the region. If a definition was running when it failed, the
// error is an *Error.
func (c *Context) Close() error {
	if err := c.Region.Close(); c.failure == nil {
		return err
	}
	return c.failure
}

// Test reports whether a block predicate holds at p.
func (c *Context) Test(pr predicate.Predicate, p geom.Pos) bool {
	return predicate.Test(pr, c.Region, p)
}

// State makes a plain request to a provider.
func (c *Context) State(pr state.Provider, p geom.Pos) block.State {
	return state.Plain(pr, c.Region, p)
}

// OptionalState makes a request that the provider may answer with nothing.
func (c *Context) OptionalState(pr state.Provider, p geom.Pos) (block.State, bool) {
	return state.Optional(pr, c.Region, p)
}

// PlaceFeature runs a feature once, at origin.
func (c *Context) PlaceFeature(f Feature, origin geom.Pos) bool {
	return begin(c, f, origin) && end(c, f, origin, f.Place(c, origin), 1)
}

// Place runs a placed feature from inside another feature. It gets a fresh
// placer, and so may not use the biome filter.
func (c *Context) Place(p *Placed, origin geom.Pos) bool {
	var placer *Placer
	if last := len(c.spare) - 1; last >= 0 {
		placer, c.spare = c.spare[last], c.spare[:last]
	} else {
		placer = new(Placer)
	}
	placed := placer.Place(c, p, origin)
	if !c.Failed() {
		c.spare = append(c.spare, placer)
	}
	return placed
}

// The steps of the work budget that starting a feature and running a modifier
// cost. A step is about as much work as reading one block.
const (
	beginCost    = 16
	modifierCost = 8
)

// begin reports whether a feature or placed feature may start. It and end are
// generic so that a Feature becomes a Definition only where one is needed: that
// conversion calls Go's runtime, which now and then allocates for it.
func begin[D codec.Definition](c *Context, def D, origin geom.Pos) bool {
	if !c.Spend(beginCost) {
		return false
	}
	if c.Watching(world.OnBegin) {
		c.Report(world.Event{Kind: world.OnBegin, Def: def, Pos: origin})
	}
	return true
}

// end returns the result of what begin started.
func end[D codec.Definition](c *Context, def D, origin geom.Pos, placed bool, attempts int32) bool {
	if c.Failed() {
		c.unwind(def, origin)
		return false
	}
	if c.Watching(world.OnEnd) {
		c.Report(world.Event{Kind: world.OnEnd, Def: def, Pos: origin, OK: placed, Value: attempts})
	}
	return placed
}

// unwind records that def was running when the region failed.
func (c *Context) unwind(def codec.Definition, p geom.Pos) {
	if c.failure == nil {
		c.failure = &Error{Err: c.Err(), Pos: p}
	}
	c.failure.Path = slices.Insert(c.failure.Path, 0, def)
}

// An Error is a failure, with what was running.
type Error struct {
	Err  error
	Path []codec.Definition // outermost first
	Pos  geom.Pos           // given to the innermost
}

func (e *Error) Unwrap() error { return e.Err }

func (e *Error) Error() string {
	const ends = 4 // of a long path, only its ends are shown
	var titles []string
	for _, def := range e.Path {
		if _, isPlaced := def.(*Placed); !isPlaced || def.Meta().ID() != "" || len(e.Path) == 1 {
			titles = append(titles, def.Meta().Title())
		}
	}
	titles = slices.Compact(titles)
	if len(titles) > 2*ends+1 {
		titles = slices.Replace(titles, ends, len(titles)-ends, "…")
	}
	text := fmt.Sprintf("%s at %v: %v", strings.Join(titles, " > "), e.Pos, e.Err)
	if source := e.Path[len(e.Path)-1].Meta().Source(); source.Known() {
		return source.String() + ": " + text
	}
	return text
}
