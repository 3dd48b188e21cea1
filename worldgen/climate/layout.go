package climate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// maxEntries is the longest list that a multi_noise source may have.
const maxEntries = 65536

// Limits bound some axes of a climate.
type Limits struct {
	Temperature, Humidity, Continentalness, Erosion, Depth, Weirdness *Range `default:"null"`
}

// AxisNames gives the JSON name of each field of Limits, in order.
var AxisNames = []string{"temperature", "humidity", "continentalness", "erosion", "depth", "weirdness"}

// RouterKeys gives the function of a noise router that makes each of those axes.
var RouterKeys = []string{"temperature", "vegetation", "continents", "erosion", "depth", "ridges"}

// Allow reports whether a value is within the limit of an axis, which is an index into AxisNames.
func (l *Limits) Allow(axis int, value float32) bool {
	limit := l.byAxis()[axis]
	return limit == nil || limit.span().distance(quantise(value)) == 0
}

func (l *Limits) byAxis() [offset]*Range {
	return [offset]*Range{l.Temperature, l.Humidity, l.Continentalness, l.Erosion, l.Depth, l.Weirdness}
}

// Prepare implements codec.Preparer. Only depth keeps one value over any stretch of a world.
func (l *Limits) Prepare(d *codec.Decoder) {
	for axis, limit := range l.byAxis() {
		if limit != nil && axis != depth && limit.span().isPoint() {
			d.RejectField(AxisNames[axis], "got the one value %v, want a range such as (0.2, 1)", limit.ends.Min)
		}
	}
}

// A Claim gives a biome the places that are within some limits, and that other biomes have now.
type Claim struct {
	Biome     string
	Replacing []string // if empty, any biome; but a cave biome only if depth is limited
	Limits    Limits
}

// A Layout is the list of a multi_noise source, with claims made on it.
type Layout struct {
	rows []row
	size int // the pieces of all rows
}

// A row is one entry of the list as it was, and the claims that took some of it.
type row struct {
	biome  string
	box    box
	claims []*Claim
	pieces []piece // what it has become
}

func newRow(biome string, b box) row {
	return row{biome: biome, box: b, pieces: []piece{{biome: biome, box: b}}}
}

// NewLayout returns the list that a source has in an edition, or nil if it is not multi_noise.
func NewLayout(source Source, e Edition) *Layout {
	s, ok := source.(*multiNoise)
	if !ok {
		return nil
	}
	entries := s.list(e)
	l := &Layout{size: len(entries.boxes)}
	for i, b := range entries.boxes {
		l.rows = append(l.rows, newRow(entries.biomes[i], b))
	}
	return l
}

// Biomes returns the biomes that have an entry, each once.
func (l *Layout) Biomes() []string {
	var ids []string
	for _, r := range l.rows {
		for _, p := range r.pieces {
			ids = append(ids, p.biome)
		}
	}
	return resource.Distinct(ids)
}

// Grant changes the list as a claim asks, and returns the biomes that lost ground.
// After an error the layout is of no use.
//
// An entry that is partly within the limits is cut into pieces. Any climate is as near to
// the nearest piece as it was to the whole, so the borders between other biomes do not move.
// A claim that limits depth and replaces no biome by name also gets an entry of its own, as
// the game's caves have, since between the surface and the deep there may be none to cut.
func (l *Layout) Grant(c Claim) (losers []string, err error) {
	for i := range l.rows {
		r := &l.rows[i]
		if !slices.ContainsFunc(r.pieces, func(p piece) bool { return c.wants(p.biome, r.box) }) {
			continue
		}
		claims := append(slices.Clip(r.claims), &c)
		pieces, lost, err := r.divide(claims)
		if err != nil {
			return nil, err
		}
		if len(lost) == 0 {
			continue
		}
		l.size += len(pieces) - len(r.pieces)
		if l.size >= maxEntries {
			return nil, errTooLong
		}
		r.claims = claims
		r.pieces = pieces
		losers = append(losers, lost...)
	}
	if len(c.Replacing) == 0 && c.Limits.Depth != nil {
		l.rows = append(l.rows, newRow(c.Biome, c.box()))
		l.size++
	} else if len(losers) == 0 {
		return nil, l.explainNoGround(c)
	}
	return resource.Distinct(losers), nil
}

var errTooLong = fmt.Errorf("the list of biomes would pass the limit of %d entries", maxEntries)

// wants reports whether the claim would take from a biome that has an entry, limits aside.
func (c *Claim) wants(biome string, entry box) bool {
	if biome == c.Biome {
		return false
	}
	if len(c.Replacing) > 0 {
		return slices.Contains(c.Replacing, biome)
	}
	// The game lists each surface biome at the depths 0 and 1.
	isCave := entry[depth].min > 0 && entry[depth] != span{10000, 10000}
	return !isCave || c.Limits.Depth != nil
}

func (c *Claim) box() box {
	b := anywhere
	for axis, limit := range c.Limits.byAxis() {
		if limit != nil {
			b[axis] = limit.span()
		}
	}
	return b
}

// explainNoGround tells what climates the biomes that a claim wants do have.
func (l *Layout) explainNoGround(c Claim) error {
	var around *box
	for _, r := range l.rows {
		for _, p := range r.pieces {
			if !c.wants(p.biome, r.box) {
				continue
			}
			if around == nil {
				around = &p.box
			}
			around.include(&p.box)
		}
	}
	if around == nil {
		return errors.New("it has no biome to replace")
	}
	var ranges []string
	for axis, limit := range c.Limits.byAxis() {
		if limit != nil {
			s := around[axis]
			ranges = append(ranges, fmt.Sprintf("%s from %v to %v", AxisNames[axis], float64(s.min)/10000, float64(s.max)/10000))
		}
	}
	return fmt.Errorf("no place of the biomes to replace has that climate; they have %s", strings.Join(ranges, ", and "))
}

// Encode returns the list as JSON. Written is the entries that the source was decoded
// from, or nil for a preset. Those that were not cut keep their spelling.
func (l *Layout) Encode(written []*jsontree.Node) *jsontree.Node {
	list := jsontree.NewArray()
	for i, r := range l.rows {
		for _, p := range r.pieces {
			var entry *jsontree.Node
			switch {
			case i >= len(written) || len(r.pieces) > 1:
				entry = jsontree.NewObject().Set("biome", jsontree.NewString(p.biome)).Set("parameters", p.box.encode())
			case p.biome == r.biome:
				entry = written[i]
			default:
				entry = written[i].Clone().Set("biome", jsontree.NewString(p.biome))
			}
			list.Items = append(list.Items, entry)
		}
	}
	return list
}

func (b *box) encode() *jsontree.Node {
	object := jsontree.NewObject()
	for axis, name := range AxisNames {
		if s := b[axis]; s.isPoint() {
			object.Set(name, encodeQuantised(s.min))
		} else {
			object.Set(name, jsontree.NewArray(encodeQuantised(s.min), encodeQuantised(s.max)))
		}
	}
	return object.Set("offset", encodeQuantised(b[offset].min))
}

// encodeQuantised returns a number that the game rounds to q. The obvious one may fall
// just short as a float32, and the game rounds toward 0.
func encodeQuantised(q int64) *jsontree.Node {
	x := float32(float64(q) / 10000)
	if quantise(x) != q {
		tenth := max(-1, min(q, 1))
		x = float32(float64(q*10+tenth) / 100000)
	}
	return jsontree.NewFloat(float64(x), 32)
}
