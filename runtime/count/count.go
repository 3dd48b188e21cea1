// Package count is the operation behind hzsh count and worlds.count: it counts the
// blocks that a save or a file holds, by block, height and biome.
//
// Nothing is generated and no feature is run, so packs are loaded only to look a tag up.
// Chunks are read in small batches on all cores, counted, and dropped. The batches are
// added up in order, so the report is the same for any number of cores, and one that was
// interrupted covers the first so many chunks.
package count

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"hzsh/runtime/census"
	"hzsh/runtime/request"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
)

// A Request asks what a save or a file holds.
type Request struct {
	// Workspace gives the host, and the tags that lie on top of the world's own.
	Workspace *workspace.Workspace
	Path      string       // of a save, region files, a .hzw, a .nbt or a .schem
	Dimension string       // by default the overworld, or a world file's own
	Area      *survey.Area // the only chunks to count; nil for all
	Blocks    []string     // the only blocks and #tags to count; none for all but air
	Biomes    []string     // the only biomes and #tags to count in; none for all
}

// Command returns the command that makes the same request, or "" if none can.
func (r Request) Command() string {
	c := request.NewCommand("hzsh", "count")
	c.Text("world", r.Path)
	options := r.Workspace.Options()
	options.Budget = 0 // no feature is run
	c.Data(options, r.Path)
	c.Text("dimension", r.Dimension)
	if r.Area != nil {
		c.Text("chunks", survey.ChunksBetween(r.Area.Min, r.Area.Max).String())
	}
	c.Text("block", r.Blocks...)
	c.Text("biome", r.Biomes...)
	return c.String()
}

// A Plan is a request that has been checked, with its file open.
type Plan struct {
	request Request
	source  *source
	filter  filter
}

// Plan checks the request, and opens what it names.
func (r Request) Plan() (*Plan, error) {
	if r.Path == "" {
		return nil, errors.New("got no path, want that of a save, a .hzw, a .nbt or a .schem")
	}
	r.Workspace.NoteInput(r.Path)
	source, err := r.open()
	if err != nil {
		return nil, err
	}
	filter, err := r.filter()
	if err != nil {
		return nil, err
	}
	return &Plan{r, source, filter}, nil
}

// batchSize is enough chunks that adding up their tally costs little, and few
// enough that Ctrl-C is noticed at once.
const batchSize = 16

// A batch is what was found in some chunks.
type batch struct {
	tally *census.Tally
	size  int64
	Skipped
}

// Run counts the blocks. If ctx ends, the error comes with a report of the chunks so far,
// unless there are none. It is an error if there is no chunk to count.
func (p *Plan) Run(ctx context.Context, pace survey.Pace) (*Report, error) {
	var total int64
	for positions := range p.batches(ctx) {
		total += int64(len(positions))
	}
	sum := batch{tally: census.NewTally(p.source.dimension)}
	for _, err := range p.source.lostRegions {
		sum.DamagedRegions++
		sum.describe(err.Error())
	}
	for b := range survey.InOrder(ctx, pace.Jobs, p.batches(ctx), p.countBatch) {
		sum.tally.Add(b.tally, 1)
		sum.Skipped.add(b.Skipped)
		sum.size += b.size
		pace.Report(sum.size, total)
	}
	stopped := context.Cause(ctx)
	if sum.tally.Chunks > 0 {
		return p.report(sum, stopped), stopped
	}
	if stopped != nil {
		return nil, stopped
	}
	return nil, p.nothingError(sum.Skipped)
}

// batches gives the chunks that the source has in the area. It ends early if ctx does.
func (p *Plan) batches(ctx context.Context) iter.Seq[[]geom.ChunkPos] {
	return func(yield func([]geom.ChunkPos) bool) {
		bounds := p.request.bounds()
		var positions []geom.ChunkPos
		for pos := range p.source.chunks {
			if ctx.Err() != nil {
				return
			}
			if contains(bounds, pos) {
				positions = append(positions, pos)
			}
			if len(positions) == batchSize {
				if !yield(positions) {
					return
				}
				positions = nil
			}
		}
		if len(positions) > 0 {
			yield(positions)
		}
	}
}

func contains(a survey.Area, pos geom.ChunkPos) bool {
	return a.Min.X <= pos.X && pos.X <= a.Max.X && a.Min.Z <= pos.Z && pos.Z <= a.Max.Z
}

func (p *Plan) countBatch(ctx context.Context, positions []geom.ChunkPos) batch {
	b := batch{tally: census.NewTally(p.source.dimension), size: int64(len(positions))}
	for _, pos := range positions {
		chunk, err := p.source.read(ctx, pos)
		switch {
		case err != nil:
			b.Damaged++
			b.describe(fmt.Sprintf("chunk %d,%d: %v", pos.X, pos.Z, err))
		case chunk.Chunk == nil:
			b.Unfinished++
		case !p.filter.touches(chunk.Chunk):
			b.InOtherBiomes++
		default:
			p.filter.count(b.tally, chunk, p.source.dimension)
			b.tally.EndSample()
		}
	}
	return b
}

// nothingError says why no chunk was counted.
func (p *Plan) nothingError(skipped Skipped) error {
	what := "found no chunk to count"
	if area := p.request.Area; area != nil {
		what += " in " + survey.ChunksBetween(area.Min, area.Max).String()
	}
	for _, line := range skipped.lines() {
		what += "\n" + line
	}
	return fmt.Errorf("%s: %s", p.request.Path, what)
}
