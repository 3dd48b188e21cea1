package check

import (
	"cmp"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

// A cloud is all the positions that come to one point of a placed feature in one
// chunk, worked out without a world. Filters that look at blocks are taken to
// pass, and x and z to be independent.
type cloud struct {
	x, z  odds    // from the chunk's corner
	count float64 // the mean number of positions

	filtered bool // a modifier that looks at blocks may have dropped some
	unknown  bool // a modifier could not be decoded
	lifted   bool // an offset or a scan may have raised y
	covering bool // a modifier has chosen places all over the chunk, or on purpose

	height  placement.Modifier // the last to set y; nil while it is the world's bottom
	mover   placement.Modifier // the last to move x or z
	escaper placement.Modifier // the first to leave the write zone
	repeats []repeat           // since the top

	pile    pile
	earlier earlyFilter
	footing footing
}

// A footing is where positions stand, if that is a fixed way above a heightmap.
type footing struct {
	heightmap string // "" if it is not so
	above     int32
}

// A repeat is a modifier that multiplies positions, with its mean factor.
type repeat struct {
	modifier placement.Modifier
	times    float64
}

// A pile is the positions that share a column.
type pile struct {
	size    float64
	columns float64            // how many positions there were before it was made
	maker   placement.Modifier // the first to repeat a position since x or z last varied
	tall    bool               // a height_range has since spread it along the column
}

// An earlyFilter follows a biome filter that has seen only part of a position.
type earlyFilter struct {
	filter           placement.Modifier
	noHeight, corner bool               // what the position lacked then
	late             placement.Modifier // the first to supply that afterwards
}

// A leaf is a feature that writes blocks itself, with the positions that it gets.
type leaf struct {
	feature placement.Feature
	path    []codec.Definition // from the outermost placed feature down to it
	cloud
}

// A stop is a modifier, with the positions that one way brings to it.
type stop struct {
	modifier placement.Modifier
	path     []codec.Definition // from the outermost placed feature down to the one that has it
	cloud
}

// A flow is where the positions of a placed feature go.
type flow struct {
	leaves []leaf // those that get any position, and are not switched off
	stops  []stop

	// The clouds with the most positions: of all, and of those that no filter has thinned.
	peak, surePeak cloud
	work           int
}

// maxFlowWork bounds the modifiers that one flow follows.
const maxFlowWork = 1 << 12

func flowOf(placed *placement.Placed) *flow {
	f := new(flow)
	f.follow(placed, nil, cloud{x: exactly(0), z: exactly(0), count: 1, pile: pile{size: 1}})
	return f
}

func (f *flow) follow(placed *placement.Placed, path []codec.Definition, c cloud) {
	for _, m := range placed.Placement {
		if f.work++; c.count <= 0 || f.work > maxFlowWork {
			return
		}
		f.stops = append(f.stops, stop{m, slices.Concat(path, []codec.Definition{placed}), c})
		if c = c.through(m); c.count > f.peak.count {
			f.peak = c
		}
		if !c.filtered && c.count > f.surePeak.count {
			f.surePeak = c
		}
	}
	if c.count <= 0 || isOff(placed.Feature) {
		return
	}
	path = slices.Concat(path, []codec.Definition{placed, placed.Feature})
	children := nested(placed.Feature)
	shares, composes := sharesOf(placed.Feature, len(children))
	if !composes {
		f.leaves = append(f.leaves, leaf{placed.Feature, path, c})
		c = c.inside(placed.Feature)
	}
	for i, child := range children {
		part := c
		part.count *= shares[i]
		f.follow(child, path, part)
	}
}

// arrival returns the positions at a modifier, by the last way that leads there.
func (f *flow) arrival(m placement.Modifier) cloud {
	for _, at := range slices.Backward(f.stops) {
		if at.modifier == m {
			return at.cloud
		}
	}
	return cloud{}
}

// isOff reports whether a feature is one of the usual ways to turn something off.
func isOff(f placement.Feature) bool {
	if is(f, "ore", "scattered_ore") {
		return number(field(f, "size")) == 0 || len(field(f, "targets").Items) == 0
	}
	return is(f, "no_op")
}

// sharesOf returns the share of a feature's positions that each of its placed
// features gets, and whether it does nothing but run them.
func sharesOf(f placement.Feature, children int) (shares []float64, composes bool) {
	switch kind(f) {
	case "random_selector":
		rest := 1.0
		for _, option := range field(f, "features").Items {
			share := float64(rest * number(option.Get("chance")))
			shares, rest = append(shares, share), rest-share
		}
		return append(shares, rest), true
	case "weighted_random_selector":
		total := 0.0
		for _, entry := range field(f, "features").Items {
			weight := number(entry.Value.(codec.Tuple)[1])
			shares, total = append(shares, weight), total+weight
		}
		for i := range shares {
			shares[i] /= max(total, 1)
		}
		return shares, true
	case "simple_random_selector", "random_boolean_selector":
		return slices.Repeat([]float64{1 / float64(children)}, children), true
	}
	return slices.Repeat([]float64{1}, children), is(f, "sequence", "overlay")
}

// inside returns the positions that a feature which writes blocks gives to the
// placed features inside it.
func (c cloud) inside(f placement.Feature) cloud {
	c.filtered, c.footing = true, footing{}
	if is(f, "vegetation_patch", "waterlogged_vegetation_patch") {
		radius := radiusOf(f)
		side, reach := radius.mean()+radius.mean()+1, min(max(radius.high(), 0), 128) // far outside the zone, and cheap to follow
		c.count *= side * side * number(field(f, "vegetation_chance"))
		c.move(nil, between(-reach, reach), between(-reach, reach))
	}
	return c
}

// through returns what a modifier makes of the cloud.
func (c cloud) through(m placement.Modifier) cloud {
	c.footing = c.footing.after(m)
	testsBiome := is(m, "biome") || is(m, "block_predicate_filter") && first([]placement.Modifier{m}, "matching_biomes") != nil
	if testsBiome && c.earlier.late == nil {
		c.earlier = earlyFilter{filter: m, noHeight: c.height == nil, corner: !c.covering && !c.x.varies()}
	}
	switch kind(m) {
	case "biome", "surface_water_depth_filter": // in most chunks that they run in, they pass all
	case "environment_scan":
		c.filtered, c.lifted = true, true
	case "count", "noise_based_count", "noise_threshold_count":
		c.repeat(m, meanRepetitions(m.(placement.Repeater)))
	case "rarity_filter":
		c.thin(1 / number(field(m, "chance")))
	case "random_chance":
		c.thin(number(field(m, "chance")))
	case "in_square":
		c.scatter(m)
	case "count_on_every_layer":
		c.repeat(m, oddsOf(fieldAs[value.Int](m, "count")).mean())
		c.scatter(m)
		c.setHeight(m)
	case "heightmap", "height_range":
		c.setHeight(m)
	case "offset":
		c.offset(m)
	case "cuboid":
		c.cuboid(m)
	case "fixed_placement":
		c.fix(m)
	case "randomly_selected":
		return c.throughAny(m)
	case "custom":
		c.unknown, c.filtered = true, true
	default:
		c.filtered = true
		if neverHolds(fieldAs[codec.Definition](m, "predicate")) {
			c.count = 0
		}
	}
	return c
}

func (f footing) after(m placement.Modifier) footing {
	_, repeats := m.(placement.Repeater)
	switch {
	case is(m, "heightmap"):
		return footing{heightmap: field(m, "heightmap").Text}
	case is(m, "offset"):
		if x, y, z := offsetsOf(m); x.isZero() && z.isZero() && !y.varies() {
			return footing{f.heightmap, f.above + y.low}
		}
	case repeats || is(m, "biome", "random_chance") || strings.HasSuffix(kind(m), "_filter"):
		return f
	}
	return footing{}
}

func offsetsOf(m placement.Modifier) (x, y, z odds) {
	return oddsOf(fieldAs[value.Int](m, "x")), oddsOf(fieldAs[value.Int](m, "y")), oddsOf(fieldAs[value.Int](m, "z"))
}

// neverHolds recognises the predicates that authors write to turn a feature off.
func neverHolds(p codec.Definition) bool {
	return p != nil && (is(p, "not") && is(fieldAs[codec.Definition](p, "predicate"), "true") || is(p, "any_of") && len(codec.Children(p)) == 0)
}

// meanRepetitions samples a repeater over a wide area, as its noise varies slowly.
func meanRepetitions(m placement.Repeater) (mean float64) {
	if is(m, "count") {
		return oddsOf(fieldAs[value.Int](m, "count")).mean()
	}
	const side, spacing = 16, 997
	for i := range int32(side * side) {
		mean += float64(max(m.Repetitions(random.NewLegacy(0), geom.Pos{X: i / side * spacing, Z: i % side * spacing}), 0))
	}
	return mean / (side * side)
}

func (c *cloud) repeat(m placement.Modifier, times float64) {
	if c.pile.maker == nil && times > 1 {
		c.pile.maker, c.pile.columns = m, c.count
	}
	c.repeats = append(slices.Clip(c.repeats), repeat{m, times})
	c.thin(times)
}

func (c *cloud) thin(share float64) {
	if c.count *= share; c.pile.maker != nil {
		c.pile.size *= share
	}
}

func (c *cloud) move(m placement.Modifier, dx, dz odds) {
	c.x, c.z = c.x.plus(dx), c.z.plus(dz)
	if dx.varies() || dz.varies() {
		c.pile = pile{size: 1}
	}
	if !dx.isZero() || !dz.isZero() {
		c.mover = cmp.Or(m, c.mover)
	}
	if c.escaper == nil && c.escapes(extent{}) > 0 {
		c.escaper = m
	}
}

func (c *cloud) scatter(m placement.Modifier) {
	c.move(m, between(0, 15), between(0, 15))
	if c.covering = true; c.earlier.corner {
		c.earlier.late = cmp.Or(c.earlier.late, m)
	}
}

func (c *cloud) setHeight(m placement.Modifier) {
	c.pile.tall = c.pile.maker != nil && is(m, "height_range")
	if c.height = m; c.earlier.noHeight {
		c.earlier.late = cmp.Or(c.earlier.late, m)
	}
}

// offset takes positions that are spread only upward, from one height, for a column built on purpose.
func (c *cloud) offset(m placement.Modifier) {
	x, y, z := offsetsOf(m)
	c.move(m, x, z)
	if c.lifted = c.lifted || y.high() > 0; y.varies() && !c.pile.tall {
		c.pile = pile{size: 1}
	}
}

// cuboid counts the whole box, even if the modifier leaves out its edges or interior.
func (c *cloud) cuboid(m placement.Modifier) {
	width, height := oddsOf(fieldAs[value.Int](m, "xz_size")), oddsOf(fieldAs[value.Int](m, "y_size"))
	c.repeat(m, (width.mean()+1)*(width.mean()+1)*(height.mean()+1))
	c.move(m, between(0, width.high()), between(0, width.high()))
	c.covering, c.lifted = true, true
}

// fix follows the chunks that hold one of the positions.
func (c *cloud) fix(m placement.Modifier) {
	positions := field(m, "positions").Items
	c.x, c.z = odds{}, odds{}
	for _, n := range positions {
		p := n.Value.(geom.Pos)
		c.x.include(p.X&15, 1/float64(len(positions)))
		c.z.include(p.Z&15, 1/float64(len(positions)))
	}
	c.count *= float64(min(len(positions), 1))
	c.height, c.covering, c.pile = m, true, pile{size: 1}
}

// throughAny blends the clouds of the modifiers that one is picked from.
func (c cloud) throughAny(m placement.Modifier) cloud {
	var outcomes []cloud
	total, mixed := 0.0, c
	for _, child := range codec.Children(m) {
		next := c.through(child.Definition.(placement.Modifier))
		outcomes, total = append(outcomes, next), total+next.count
	}
	if mixed.count = total / float64(len(outcomes)); total == 0 {
		return mixed
	}
	mixed.x, mixed.z = odds{}, odds{}
	for _, next := range outcomes {
		mixed.x.blend(next.x, next.count/total)
		mixed.z.blend(next.z, next.count/total)
		mixed.filtered, mixed.covering = mixed.filtered || next.filtered, mixed.covering || next.covering
		mixed.lifted = mixed.lifted || next.lifted
		mixed.escaper, mixed.height = cmp.Or(mixed.escaper, next.escaper), cmp.Or(mixed.height, next.height)
		if next.mover != c.mover {
			mixed.mover, mixed.pile = next.mover, pile{size: 1}
		}
	}
	return mixed
}
