package material

import (
	"fmt"
	"slices"

	"hzsh/worldgen/block"
	"hzsh/worldgen/climate"
	"hzsh/worldgen/density"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// An instruction is a test, an answer that may be nothing, or with neither a block.
type instruction struct {
	test   test
	body   int // of a test: the instructions after it that are passed over if it fails
	answer answer
	state  block.State
	use    int32 // of the rule that it came from, among the program's uses
}

func (in *instruction) isBlock() bool { return in.test == nil && in.answer == nil }

// A test is a condition bound to a world.
type test interface {
	// holds tests the walker's cell.
	holds(w *Walker) bool
	// across says what the test gives for every cell of the walker's chunk at one height.
	across(w *Walker, y int32) verdict
}

// An answer is a rule whose block depends on the cell.
type answer interface {
	give(w *Walker) (state block.State, ok bool)
	// absent reports whether it is known to give nothing at one height of the walker's chunk.
	absent(w *Walker, y int32) bool
}

type verdict uint8

const (
	varies verdict = iota
	always
	never
)

func verdictOf(holds bool) verdict {
	if holds {
		return always
	}
	return never
}

// A World is what rules are bound to.
type World struct {
	Builder      *density.Builder
	Extent       world.Extent
	DefaultBlock block.State
	SurfaceLevel density.Function // the router's chunk_surface_level
	Biomes       []world.Biome    // by climate.Index
	Climates     []world.Climate  // likewise
	// Noise returns one of the noises that the game's code names, such as minecraft:surface.
	Noise func(id string) (*density.Noise, error)
}

// A Program is a rule bound to a world. Goroutines may share it.
type Program struct {
	code         []instruction
	uses         []use
	extent       world.Extent
	defaultBlock block.State
	climates     []world.Climate
	root         random.Positional

	// What follows is there only if the rule or the world's biomes need it.
	surface      *noise.Normal
	surfaceLevel *density.Root
	flatNoises   []*noise.Normal // those that conditions read once for a column
	veins        []*vein
	pillars      *pillars
	icebergs     *icebergs
}

type compiler struct {
	*Program
	world   World
	indices map[string]int // of the world's biomes, by id
	current int32          // the use that is being compiled
	bands   *bands
	err     error
}

// Bind compiles a rule, and adds the density functions that it reads to the world's builder.
func Bind(rule Rule, w World) (*Program, error) {
	p := &Program{extent: w.Extent, defaultBlock: w.DefaultBlock, climates: w.Climates, root: w.Builder.Random()}
	c := &compiler{Program: p, world: w, indices: map[string]int{}, current: outermost}
	for i, b := range w.Biomes {
		c.indices[b.String()] = i
	}
	c.add(rule)
	p.pillars = c.bindPillars()
	p.icebergs = c.bindIcebergs()
	return p, c.err
}

// add compiles a rule inside the current one.
func (c *compiler) add(rule Rule) {
	outer := c.current
	c.current = int32(len(c.uses))
	c.uses = append(c.uses, use{rule, outer})
	rule.compile(c)
	c.current = outer
}

func (c *compiler) emit(i instruction) {
	i.use = c.current
	c.code = append(c.code, i)
}

func (c *compiler) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// noise binds one of the noises that the game's code names.
func (c *compiler) noise(name string) *noise.Normal {
	def, err := c.world.Noise("minecraft:" + name)
	if err != nil {
		c.fail(fmt.Errorf("the terrain's materials need one of the game's noises: %w", err))
		return new(noise.Normal)
	}
	return c.world.Builder.Noise(def)
}

// needDepth prepares for a test that reads the column's surface depth.
func (c *compiler) needDepth() {
	if c.surface == nil {
		c.surface = c.noise("surface")
	}
}

// needBase prepares for a test that reads the column's base.
func (c *compiler) needBase() {
	c.needDepth()
	if c.surfaceLevel == nil {
		level := c.world.Builder.Add(c.world.SurfaceLevel)
		c.surfaceLevel = &level
	}
}

// biomesIn returns whether each biome of the world is one of the ids.
func (c *compiler) biomesIn(ids ...string) biomeSet {
	set := make(biomeSet, len(c.world.Biomes))
	for _, id := range ids {
		if i, ok := c.indices[id]; ok {
			set[i] = true
		}
	}
	return set
}

// A biomeSet has an entry for each climate.Index.
type biomeSet []bool

func (s biomeSet) isEmpty() bool { return !slices.Contains(s, true) }

// MayAskPoints reports whether a walk over an area may ask for points of functions
// that were bound for volumes, and so needs a Careful context. Only a pillar can
// rise out of the volume that ore veins are sampled over.
func (p *Program) MayAskPoints(area *climate.Area) bool {
	return len(p.veins) > 0 && p.pillars != nil && area.Has(p.pillars.biome)
}

// run asks some instructions about the walker's cell. It returns the block and the
// instruction that gave it, which is nil if none did.
func (w *Walker) run(code []instruction) (block.State, *instruction) {
	for i := 0; i < len(code); i++ {
		switch in := &code[i]; {
		case in.test != nil:
			w.tests++
			if !in.test.holds(w) {
				i += in.body
			}
		case in.answer == nil:
			return in.state, in
		default:
			if state, ok := in.answer.give(w); ok {
				return state, in
			}
		}
	}
	return block.Air, nil
}

// fold appends what is left of some instructions at one height of the walker's chunk.
// It reports whether they then always give a block, so that nothing after them matters.
func (w *Walker) fold(folded, code []instruction, y int32) (_ []instruction, final bool) {
	for i := 0; i < len(code) && !final; i++ {
		in := code[i]
		if in.test == nil {
			if in.answer == nil || !in.answer.absent(w, y) {
				folded = append(folded, in)
			}
			final = in.answer == nil
			continue
		}
		body := code[i+1:][:in.body]
		i += in.body
		w.tests++
		switch in.test.across(w, y) {
		case always:
			folded, final = w.fold(folded, body, y)
		case varies:
			at := len(folded)
			folded, _ = w.fold(append(folded, in), body, y)
			folded[at].body = len(folded) - at - 1
			// A test that guards nothing can go, unless it is the first to ask for the surface level.
			if folded[at].body == 0 && w.levelsAreKnown() {
				folded = folded[:at]
			}
		}
	}
	return folded, final
}
