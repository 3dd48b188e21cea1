package sampling

import (
	"context"
	"errors"
	"slices"

	"hzsh/runtime/survey"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jmath"
	"hzsh/worldgen/random"
	"hzsh/worldgen/world"
)

// A Frame is chunks of a Ground that were drawn at random, sorted into strata by their sketches.
//
// An ore of the peaks lies in one chunk of a hundred, which a few dozen plots would often all
// miss. So the highest ground has strata of its own, and each gets its own plots. Weighted by
// the strata's shares of the sites, these give the mean over the whole ground.
type Frame struct {
	Ground
	Strata []*Stratum
	Radius int32 // the sites lie within so many chunks of the origin, along x and z

	jobs   int
	stream *random.Stream
	drawn  int // sites, whether or not the ground holds them
	sites  int // those that it holds

	met map[world.Biome]bool // at the sites

	likely []string // see Options
	floors []int32  // the lowest surface of each stratum that goes by height
}

// A Stratum is the sites of one kind of ground.
type Stratum struct {
	Sites  int
	unused []geom.ChunkPos // the first few of those that no plot has yet been laid at
}

// maxUnused bounds the sites that a stratum keeps.
const maxUnused = 1 << 10

// Options say how to lay out a frame.
type Options struct {
	Seed   int64
	Strata int      // the most to have; at least 1
	Likely []string // unless nil, the biomes in which what is measured mostly lies
	Jobs   int
}

// ErrNotFound is the error for a Ground that no site lies in.
var ErrNotFound = errors.New("found no chunk with the biomes in question")

// How many sites are drawn. Each takes some 30 microseconds.
const (
	batch       = 1 << 9
	enoughSites = 1 << 13 // to tell the share of the highest stratum to about a sixth
	usualDraws  = 1 << 14
	fewestSites = 1 << 5 // for which it goes on to mostDraws
	mostDraws   = 1 << 17
)

// NewFrame draws the first sites, and chooses the strata by them.
func NewFrame(ctx context.Context, g Ground, options Options) (*Frame, error) {
	f := &Frame{Ground: g, met: map[world.Biome]bool{}, Radius: Reach, jobs: options.Jobs, stream: random.NewXoroshiro(options.Seed)}
	wanted := enoughSites
	if options.Strata == 1 {
		wanted = batch
	}
	sites, err := f.drawUntil(ctx, nil, wanted, usualDraws)
	if err != nil {
		return nil, err
	}
	// The End's middle island is too small a part of the world to be found by chance.
	if atOrigin, _ := g.Has(ctx, geom.ChunkPos{}); atOrigin && len(sites) < fewestSites/4 {
		sites = nil
		f.drawn = 0
		f.Radius = 1 << 7
	}
	if sites, err = f.drawUntil(ctx, sites, fewestSites, mostDraws); err != nil {
		return nil, err
	}
	if len(sites) == 0 {
		return nil, ErrNotFound
	}
	f.chooseStrata(sites, options)
	f.file(sites)
	return f, nil
}

// drawUntil adds to some sites until there are so many, or the frame has made so many draws in all.
func (f *Frame) drawUntil(ctx context.Context, sites []Site, wanted, draws int) ([]Site, error) {
	type outcome struct {
		sites []Site
		err   error
	}
	sketch := func(ctx context.Context, chunks []geom.ChunkPos) (o outcome) {
		sketches, err := f.Terrain.Sketches(ctx, chunks)
		if err != nil {
			return outcome{err: err}
		}
		for i, chunk := range chunks {
			if site := f.siteOf(chunk, sketches[i]); f.holds(site) {
				o.sites = append(o.sites, site)
			}
		}
		return o
	}
	for len(sites) < wanted && f.drawn < draws {
		chunks := make([]geom.ChunkPos, batch)
		for i := range chunks {
			chunks[i].X = f.stream.IntN(2*f.Radius) - f.Radius
			chunks[i].Z = f.stream.IntN(2*f.Radius) - f.Radius
		}
		f.drawn += batch
		for o := range survey.InOrder(ctx, f.jobs, slices.Chunk(chunks, batch/16), sketch) {
			if o.err != nil {
				return nil, o.err
			}
			sites = append(sites, o.sites...)
		}
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
	}
	return sites, nil
}

// highShares are about the shares of the sites that lie above the floor of each stratum but
// the lowest. A frame that may have fewer strata does without the last of these.
var highShares = []float64{0.02, 0.005, 0.07, 0.5}

// chooseStrata sets the unlikely biomes apart, if they are most of the ground, and cuts the rest by height.
func (f *Frame) chooseStrata(sites []Site, options Options) {
	const fewestInStratum = 16
	cuts := options.Strata - 1
	likely := slices.DeleteFunc(slices.Clone(sites), func(s Site) bool { return !hasAny(s.Biomes, options.Likely) })
	if cuts > 0 && len(likely) > 0 && len(likely) < len(sites)/2 {
		f.likely = options.Likely
		f.Strata = append(f.Strata, new(Stratum))
		sites = likely
		cuts--
	}
	var heights []int32
	for _, s := range sites {
		heights = append(heights, s.Surface)
	}
	slices.Sort(heights)
	f.floors = []int32{heights[0]}
	for _, share := range highShares[:min(cuts, len(highShares))] {
		if above := int(share * float64(len(heights))); above >= fewestInStratum {
			f.floors = append(f.floors, heights[len(heights)-above])
		}
	}
	slices.Sort(f.floors)
	f.floors = slices.Compact(f.floors)
	for range f.floors {
		f.Strata = append(f.Strata, new(Stratum))
	}
}

// file puts sites into their strata.
func (f *Frame) file(sites []Site) {
	for _, site := range sites {
		s := f.stratumOf(site)
		s.Sites++
		for _, b := range site.Biomes {
			f.met[b] = true
		}
		if len(s.unused) < maxUnused {
			s.unused = append(s.unused, site.Chunk)
		}
	}
	f.sites += len(sites)
}

func (f *Frame) stratumOf(site Site) *Stratum {
	if f.likely != nil && !hasAny(site.Biomes, f.likely) {
		return f.Strata[0]
	}
	byHeight := f.Strata[len(f.Strata)-len(f.floors):]
	above, _ := slices.BinarySearch(f.floors, site.Surface+1)
	return byHeight[max(above-1, 0)]
}

// Sites returns the number of sites, from which the strata's shares are known.
func (f *Frame) Sites() int { return f.sites }

// Met returns those of the ground's biomes that some site has.
func (f *Frame) Met() []string {
	return slices.DeleteFunc(slices.Clone(f.Biomes), func(id string) bool { return !f.met[world.BiomeNamed(id)] })
}

// Share returns the part of the world that the ground is.
func (f *Frame) Share() float64 { return float64(f.sites) / float64(f.drawn) }

// Widen makes so many more draws, which tell the shares of the strata better.
func (f *Frame) Widen(ctx context.Context, draws int) error {
	for last := f.drawn + draws; f.drawn < last; {
		sites, err := f.drawUntil(ctx, nil, batch, last)
		if err != nil {
			return err
		}
		f.file(sites)
	}
	return nil
}

// Plot takes the next site of a stratum. It returns the chunks of the ground in the square that
// the site lies in, when the world is cut into squares of a side. The site's own comes first.
//
// A square is thus taken in proportion to how much of the ground it has. So the plain mean of
// the plots' means is that of the ground, though the plots differ in size.
func (f *Frame) Plot(ctx context.Context, s *Stratum, side int32) ([]geom.ChunkPos, error) {
	for limit := f.drawn + 8*mostDraws; len(s.unused) == 0; {
		if f.drawn >= limit {
			return nil, errors.New("the biomes in question are too rare to find more chunks of")
		}
		if err := f.Widen(ctx, batch); err != nil {
			return nil, err
		}
	}
	site := s.unused[0]
	s.unused = s.unused[1:]
	low := geom.ChunkPos{X: site.X - jmath.FloorMod(site.X, side), Z: site.Z - jmath.FloorMod(site.Z, side)}
	plot := []geom.ChunkPos{site}
	for chunk := range survey.Rectangle(low, geom.ChunkPos{X: low.X + side - 1, Z: low.Z + side - 1}).All() {
		has, err := f.Has(ctx, chunk)
		if err != nil {
			return nil, err
		}
		if has && chunk != site {
			plot = append(plot, chunk)
		}
	}
	return plot, nil
}
