// Package carver is the game's caves and canyons. A carver that starts in one chunk
// wanders through those around it. So its paths are worked out once, as a Network,
// and each chunk in reach then draws its part of them into a Mask.
package carver

import (
	"fmt"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
	"hzsh/worldgen/world"
)

// Reach is how many chunks away a carver may have started.
const Reach = 8

// maxSteps bounds the steps of the paths that start in one chunk. Vanilla's stay under a tenth of it.
const maxSteps = 1 << 18

// A Carver is a kind of cave or canyon.
type Carver interface {
	codec.Definition
	probability() float32
	// dig adds the paths of one start.
	dig(d *digger)
}

// Carvers is the family of carvers.
var Carvers = codec.NewFamily[Carver](codec.Family{
	Name:     "carver",
	Module:   "carvers",
	Doc:      "Tunnels and canyons, cut from terrain after its materials. Biomes list them.",
	TypeKey:  "type",
	Registry: "worldgen/carver",
	Types: []*codec.Type{
		codec.Declare[cave]("cave", "Winding tunnels that may fork, some of them leading from a round room."),
		codec.Declare[canyon]("canyon", "One long, tall cut with ledges in its walls."),
	},
})

// start is the fields of every carver.
type start struct {
	codec.Def
	Probability float32      `range:"0..1" doc:"The chance that it starts in a chunk."`
	Y           value.Height `doc:"The height at which it starts."`
}

func (s *start) probability() float32 { return s.Probability }

// origin draws where a path begins.
func (s *start) origin(d *digger) vector {
	corner := d.chunk.Corner(0)
	x := corner.X + d.rand.IntN(16)
	y := s.Y.Sample(d.rand, d.extent)
	z := corner.Z + d.rand.IntN(16)
	return vector{float64(x), float64(y), float64(z)}
}

// A Network is the paths that start in one chunk. It never changes.
type Network struct {
	paths []*path
	steps int
}

// Size returns the number of steps in the paths, which is a measure of their memory.
func (n *Network) Size() int { return n.steps }

// A digger works out a Network.
type digger struct {
	Network
	carver Carver // the one that is digging
	chunk  geom.ChunkPos
	extent world.Extent
	rand   *random.Stream
	meter  *world.Meter
}

// Dig returns the paths of the carvers of a chunk's biome.
func Dig(meter *world.Meter, carvers []Carver, seed int64, chunk geom.ChunkPos, extent world.Extent) *Network {
	d := &digger{chunk: chunk, extent: extent, rand: random.NewLegacy(0), meter: meter}
	d.rand.OnError(meter.Fail)
	meter.Spend(int64(len(carvers)))
	for i, c := range carvers {
		d.rand.SetLargeFeatureSeed(seed+int64(i), chunk.X, chunk.Z)
		if d.rand.Float() <= c.probability() {
			d.carver = c
			c.dig(d)
		}
	}
	return &Network{d.paths, d.steps}
}

// add keeps a path of the current carver.
func (d *digger) add(p *path, shape Shape, origin vector) {
	p.start = Start{d.carver, shape, geom.Pos{X: int32(origin.x), Y: int32(origin.y), Z: int32(origin.z)}}
	d.paths = append(d.paths, p)
}

// step counts steps along a path, and reports whether digging may go on.
func (d *digger) step(steps int) bool {
	d.steps += steps
	if d.steps > maxSteps {
		d.meter.Fail(fmt.Errorf("the carvers that start in chunk %v pass the limit of %d steps", d.chunk, maxSteps))
	}
	return d.meter.Spend(int64(steps))
}
