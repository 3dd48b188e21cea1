package density

import (
	"fmt"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/internal/noise"
	"hzsh/worldgen/random"
)

// maxNodes bounds a Program. A function counts once however often it is used, and
// a noise counts for each of its lattices.
const maxNodes = 1 << 17

// A node is a function bound to a seed.
type node struct {
	sampler
	inputs []*node
	axes   axisSet
	bounds interval

	// literal marks a constant, whose value is its bounds. Some operations round
	// differently when one side is a literal.
	literal bool
	// twoWays says that a point and a volume may get different bits.
	twoWays bool
	// greedy says that what it asks of its inputs depends on their values, or on
	// what it was asked before. If it is pinned, it must work out whole grids.
	greedy  bool
	isCache bool
	// pinnedFrom is the first Mode in which it holds a cache whose requests must be the game's.
	pinnedFrom Mode

	uses  int
	store int // its index among a Context's stores, counted from 1; 0 if it has none
}

// A sampler is the arithmetic of a node.
type sampler interface {
	point(c *Context, p geom.Pos) float32
	// volume writes the wanted values to out, and no others.
	volume(c *Context, r request, out []float32)
}

// A Root is a function of a Program.
type Root struct{ node *node }

// Stable reports whether, in an InChunk context, asking the function neither depends on
// what was asked before nor changes a later answer. Such values may be worked out in any
// order, and kept for other chunks. If AddPointwise bound it, that holds in every mode.
func (r Root) Stable() bool { return r.node.pinnedFrom > InChunk }

// OneWay reports whether a volume of the function has the same bits as its points.
func (r Root) OneWay() bool { return !r.node.twoWays }

// A Program is functions bound to a seed. It never changes.
type Program struct{ stores int }

// A Builder makes a Program. Functions that are added to one Builder share their caches.
type Builder struct {
	seed   int64
	legacy bool
	root   random.Positional

	nodes     []*node // each after its inputs
	bound     map[Function]*node
	caches    map[codec.Digest]*node
	noises    map[noiseKey]*noise.Normal
	islands   *noise.Simplex
	pointwise []*node // those that are asked for points
	size      int
	err       error
}

// NewBuilder returns a builder for a world's seed and its legacy_random_source.
func NewBuilder(seed int64, legacy bool) *Builder {
	return &Builder{
		seed:   seed,
		legacy: legacy,
		root:   random.Root(seed, legacy),
		bound:  map[Function]*node{},
		caches: map[codec.Digest]*node{},
		noises: map[noiseKey]*noise.Normal{},
	}
}

// Random returns the factory from which the world's streams come.
func (b *Builder) Random() random.Positional { return b.root }

// Add binds a function that InChunk contexts ask only for volumes.
func (b *Builder) Add(f Function) Root {
	n := b.sliced(b.node(f), allAxes)
	n.uses++
	return Root{n}
}

// AddPointwise binds a function that InChunk contexts ask for points too.
func (b *Builder) AddPointwise(f Function) Root {
	root := b.Add(f)
	b.pointwise = append(b.pointwise, root.node)
	return root
}

// Finish returns the program. Its roots may be used from then on.
func (b *Builder) Finish() (*Program, error) {
	if b.err != nil {
		return nil, b.err
	}
	askedForPoints := map[*node]bool{}
	for _, n := range b.pointwise {
		reach(n, askedForPoints)
	}
	program := new(Program)
	for _, n := range b.nodes {
		if n.isCache && n.twoWays && askedForPoints[n] {
			n.pinnedFrom = InChunk
		}
		for _, input := range n.inputs {
			n.pinnedFrom = min(n.pinnedFrom, input.pinnedFrom)
		}
		// A node with several users remembers its values as a cache does. Otherwise
		// a graph that shares much would take time in proportion to its paths.
		if n.isCache || n.uses > 1 && !n.isCheap() {
			program.stores++
			n.store = program.stores
		}
	}
	return program, nil
}

func reach(n *node, reached map[*node]bool) {
	if !reached[n] {
		reached[n] = true
		for _, input := range n.inputs {
			reach(input, reached)
		}
	}
}

func (n *node) isCheap() bool {
	switch n.sampler.(type) {
	case fixed, *gradient:
		return true
	}
	return false
}

// node binds a function, once.
func (b *Builder) node(f Function) *node {
	if n, ok := b.bound[f]; ok {
		return n
	}
	if b.err != nil {
		return b.fixed(0, unbounded)
	}
	var in []*node
	var ofInputs axisSet
	for _, input := range f.inputs() {
		n := b.node(input)
		in = append(in, n)
		ofInputs |= n.axes
	}
	axes := f.axes(ofInputs)
	for i := range in {
		in[i] = b.sliced(in[i], axes)
	}
	n := f.bind(b, in)
	n.axes = axes
	b.bound[f] = n
	return n
}

// sliced returns n fixed at 0 on each of its parent's axes that it does not depend
// on. That is how a function of x and z is worked out once for a column.
func (b *Builder) sliced(n *node, ofParent axisSet) *node {
	if n.isCheap() {
		return n
	}
	// The slice on y is outermost, since it is the one that passes on wanted runs.
	for _, axis := range []geom.Axis{geom.X, geom.Z, geom.Y} {
		if (ofParent&^n.axes)>>axis&1 != 0 {
			n = b.slice(n, axis, 0)
		}
	}
	return n
}

// add completes a node, given those that its sampler asks.
func (b *Builder) add(n node, inputs ...*node) *node {
	n.inputs = inputs
	n.pinnedFrom = Plain
	for _, input := range inputs {
		input.uses++
		n.twoWays = n.twoWays || input.twoWays
		n.pinnedFrom = min(n.pinnedFrom, input.pinnedFrom)
	}
	if n.isCache && n.twoWays {
		n.pinnedFrom = min(n.pinnedFrom, Careful)
	}
	b.grow(1)
	b.nodes = append(b.nodes, &n)
	return &n
}

func (b *Builder) grow(nodes int) {
	b.size += nodes
	if b.size > maxNodes {
		b.fail(fmt.Errorf("the density functions and their noises pass the limit of %d nodes", maxNodes))
	}
}

func (b *Builder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}
