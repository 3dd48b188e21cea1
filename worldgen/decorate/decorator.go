package decorate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// NewStream returns a stream of the kind that decoration draws from. It is not
// yet seeded.
func NewStream() *random.Stream { return random.NewWorldgen(random.NewXoroshiro(0)) }

// Seed gives a stream from NewStream the seed of the feature in slot s.
func (s Slot) Seed(stream *random.Stream, worldSeed int64, chunk geom.ChunkPos) {
	corner := chunk.Corner(0)
	stream.SetFeatureSeed(stream.SetDecorationSeed(worldSeed, corner.X, corner.Z), int32(s.Index), int32(s.Step))
}

// Stream returns a new stream with the seed of the feature in slot s.
func (s Slot) Stream(worldSeed int64, chunk geom.ChunkPos) *random.Stream {
	stream := NewStream()
	s.Seed(stream, worldSeed, chunk)
	return stream
}

// Options adjust a Decorator. With the zero value it does as the game does.
type Options struct {
	// Steps and Only, unless nil, are the steps and the names of the features to
	// run. What is left out changes no other feature's seed.
	Steps []int
	Only  []string
	// Before, unless nil, leaves out the feature in that slot and all that come later.
	Before *Slot
	// Requested features run whether or not Only names them.
	Requested []Requested

	// ForeignBiome, unless nil, gives the order for a biome that the Decorator's own
	// lacks, or nil for none. The game ignores such a biome, but a world that was
	// put together by hand may hold any.
	ForeignBiome func(biome string) (*Order, error)

	// Skip, unless nil, hears once of each feature that cannot be loaded, and the
	// others run. Otherwise such a feature fails the run.
	Skip func(name string, err error)
}

// A Decorator places the features of the biomes around one chunk after another.
// It is for one goroutine, and for contexts that have the same Biomes.
type Decorator struct {
	options Options
	placer  placement.Placer
	plans   []*plan // the first is of the Decorator's own order
	biomes  map[world.Biome]biomePlan
	current *Root
}

// A Root is an outermost placed feature, with its slot.
type Root struct {
	biome.Entry
	Slot

	excluded bool // by Options, or for being broken
	due      bool // in this chunk
	placed   *placement.Placed
	listings placement.Listings // kept from chunk to chunk

	requested  []Requested // that run in its place
	everywhere bool        // no biome lists it, and it is due in every chunk
}

// plan is the roots of one Order, by step and index.
type plan struct {
	order *Order
	steps [][]Root
}

// biomePlan is the roots that one biome brings.
type biomePlan []*Root

// New returns a decorator for the biomes of an order.
func New(order *Order, options Options) *Decorator {
	d := &Decorator{options: options, biomes: map[world.Biome]biomePlan{}}
	d.planOf(order)
	return d
}

// Another returns a decorator of the same order and options, for another goroutine.
func (d *Decorator) Another() *Decorator { return New(d.plans[0].order, d.options) }

// Current returns the feature that is running, or that a failure stopped. It is
// nil after a chunk is complete.
func (d *Decorator) Current() *Root { return d.current }

// Decorate runs each feature of the biomes in the 3 by 3 chunks around the
// context's centre, whose stream must be from NewStream. It reports whether any
// was placed. A failure is left in the context, and so is the work before it.
func (d *Decorator) Decorate(c *placement.Context) (anyPlaced bool) {
	origin := c.Centre().Corner(c.Dimension().MinY)
	seed := c.Rand.SetDecorationSeed(c.Seed(), origin.X, origin.Z)
	if !d.schedule(c) {
		return false
	}
	for step := range d.stepCount() {
		for i, p := range d.plans {
			for index := range p.step(step) {
				root := &p.steps[step][index]
				if !root.due || d.dueEarlier(i, root) || !d.load(c, root) {
					continue
				}
				anyPlaced = d.run(c, root, seed, origin) || anyPlaced
				if c.Failed() {
					return anyPlaced
				}
			}
		}
	}
	d.current = nil
	return anyPlaced
}

func (d *Decorator) run(c *placement.Context, root *Root, seed int64, origin geom.Pos) (anyPlaced bool) {
	d.current = root
	c.KeepListingsIn(&root.listings)
	start := func(placed *placement.Placed, origin geom.Pos) bool {
		c.Rand.SetFeatureSeed(seed, int32(root.Index), int32(root.Step))
		s := Start{Slot: root.Slot, What: placed, Name: root.Name, Origin: origin}
		return s.Run(c, &d.placer)
	}
	for _, requested := range root.requested {
		if !c.Failed() && start(requested.Placed, requested.originIn(origin)) {
			anyPlaced = true
		}
	}
	if root.placed == nil {
		return anyPlaced
	}
	return start(root.placed, origin)
}

// load decodes a root on its first use. It reports false for one to skip.
func (d *Decorator) load(c *placement.Context, root *Root) bool {
	if root.placed != nil || root.requested != nil {
		return true
	}
	var err error
	root.placed, err = root.Load()
	switch {
	case err != nil && d.options.Skip != nil:
		root.excluded = true
		d.options.Skip(root.Name, err)
	case err != nil:
		c.Fail(err)
	}
	return !root.excluded
}

// schedule marks the roots that are due. It reads the chunks' palettes, whatever
// stage they have reached, with x changing fastest.
func (d *Decorator) schedule(c *placement.Context) bool {
	for _, p := range d.plans {
		for _, roots := range p.steps {
			for i := range roots {
				roots[i].due = roots[i].everywhere && !roots[i].excluded
			}
		}
	}
	centre := c.Centre()
	if max(centre.X, centre.Z) == math.MaxInt32 || min(centre.X, centre.Z) == math.MinInt32 {
		c.Fail(fmt.Errorf("chunk %v has neighbours past the limit of 32-bit coordinates", centre))
		return false
	}
	for i := range int32(9) {
		chunk := c.Chunk(geom.ChunkPos{X: centre.X + i%3 - 1, Z: centre.Z + i/3 - 1})
		if chunk == nil {
			return false
		}
		for _, b := range chunk.Biomes() {
			roots, err := d.rootsOf(b)
			if err != nil {
				c.Fail(err)
				return false
			}
			for _, root := range roots {
				root.due = !root.excluded
			}
		}
	}
	return true
}

func (d *Decorator) rootsOf(b world.Biome) (biomePlan, error) {
	if roots, ok := d.biomes[b]; ok {
		return roots, nil
	}
	order := d.plans[0].order
	slots, ok := order.Slots(b.String())
	if !ok && d.options.ForeignBiome != nil && b != world.AnyBiome {
		var err error
		if order, err = d.options.ForeignBiome(b.String()); err != nil {
			return nil, err
		} else if order != nil {
			slots, _ = order.Slots(b.String())
		}
	}
	var roots biomePlan
	for _, slot := range slots {
		roots = append(roots, &d.planOf(order).steps[slot.Step][slot.Index])
	}
	d.biomes[b] = roots
	return roots, nil
}

func (d *Decorator) planOf(order *Order) *plan {
	if i := slices.IndexFunc(d.plans, func(p *plan) bool { return p.order == order }); i >= 0 {
		return d.plans[i]
	}
	p := &plan{order: order, steps: make([][]Root, len(order.steps))}
	for step, entries := range order.steps {
		p.steps[step] = slices.Grow(p.steps[step], len(entries))
		for index, entry := range entries {
			slot := Slot{step, index}
			wanted := d.options.allowsSlot(slot) && allows(d.options.Only, entry.Name)
			p.steps[step] = append(p.steps[step], Root{Entry: entry, Slot: slot, excluded: !wanted})
		}
	}
	if len(d.plans) == 0 {
		for _, requested := range d.options.Requested {
			p.insert(requested, d.options)
		}
	}
	// Foreign biomes run in an order of their own, not in the order that this Decorator met them.
	d.plans = append(d.plans, p)
	slices.SortFunc(d.plans[1:], func(a, b *plan) int {
		return strings.Compare(a.order.listings[0].Biome, b.order.listings[0].Biome)
	})
	return p
}

func (o Options) allowsSlot(s Slot) bool {
	return allows(o.Steps, s.Step) && (o.Before == nil || s.Compare(*o.Before) < 0)
}

func allows[T comparable](filter []T, value T) bool {
	return filter == nil || slices.Contains(filter, value)
}

func (p *plan) step(step int) []Root {
	if step >= len(p.steps) {
		return nil
	}
	return p.steps[step]
}

func (d *Decorator) stepCount() (count int) {
	for _, p := range d.plans {
		count = max(count, len(p.steps))
	}
	return count
}

// dueEarlier reports whether a plan before the ith has run the same feature in
// this step. A second run would double it.
func (d *Decorator) dueEarlier(i int, root *Root) bool {
	for _, p := range d.plans[:i] {
		if slices.ContainsFunc(p.step(root.Step), func(r Root) bool { return r.due && r.Name == root.Name }) {
			return true
		}
	}
	return false
}
