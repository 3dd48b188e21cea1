package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"hzsh/runtime/request"
	"hzsh/runtime/survey"
	"hzsh/runtime/trace"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/world"
)

// usualChunks is the size of the sample, unless the request gives one.
const usualChunks = 100

// A Request asks how much of a save its seed gives.
type Request struct {
	Workspace *workspace.Workspace // with the save's packs
	Spec      worldspec.Spec       // its Path, and perhaps a Dimension and a seed
	Chunks    survey.Chunks        // a number to sample, or an area to take all of
	// Touched also compares the chunks that structures, players or an older version have touched.
	Touched bool
}

// Command returns the command that makes the same request, or "" if none can.
func (r Request) Command() string {
	c := request.NewCommand("hzsh", "verify")
	c.Arg(r.Spec.Path)
	c.Data(r.Workspace.Options(), r.Spec.Path)
	rest := r.Spec
	rest.Path = ""
	rest.AddTo(c)
	c.Text("chunks", r.Chunks.String())
	c.Switch("touched", r.Touched)
	return c.String()
}

// A Plan is a request with its save open and its chunks chosen.
type Plan struct {
	save    *Save
	request Request
	sample  *sample
}

// Plan opens the save and chooses the chunks. It warns if the game's data is of another version.
func (r Request) Plan(ctx context.Context) (*Plan, error) {
	host := r.Workspace.Host()
	if _, err := host.Stat(r.Spec.Path); err != nil {
		return nil, fmt.Errorf("%s: %w", r.Spec.Path, errors.Unwrap(err))
	}
	if !r.Spec.IsSave(host) {
		return nil, fmt.Errorf("got %s, want a save that the game made", r.Spec.Path)
	}
	area, err := r.Chunks.About(geom.ChunkPos{}, usualChunks)
	if err != nil {
		return nil, err
	}
	save, err := Open(r.Workspace, r.Spec)
	if err != nil {
		return nil, err
	}
	saved := slices.Collect(save.Chunks())
	if r.Chunks.NamesArea() {
		box := geom.Between(area.Min.Corner(0), area.Max.Corner(0))
		saved = slices.DeleteFunc(saved, func(pos geom.ChunkPos) bool { return !box.Contains(pos.Corner(0)) })
	}
	chosen, err := choose(ctx, save.Records(), saved, int(area.Count), r.Touched)
	if err != nil {
		return nil, err
	}
	for _, version := range chosen.versions {
		if other := save.OtherVersion(version); other != "" {
			save.Fresh.Registry().Warn(errors.New(other))
		}
	}
	return &Plan{save, r, chosen}, nil
}

// Run compares the chunks, on all cores. Even with an error, the report has those that were done.
func (p *Plan) Run(ctx context.Context, pace survey.Pace) (*Report, error) {
	patches := p.sample.patches
	// Each is kept as soon as it is done, since an interrupted loop yields no more.
	compared := make([][]comparison, len(patches))
	bar := newProgress(pace, p.sample)
	work := func(ctx context.Context, i int) (err error) {
		compared[i], err = p.comparePatch(ctx, patches[i], bar.of(i))
		if err == nil {
			bar.of(i).Report(1, 1)
		}
		return err
	}
	indices := make([]int, len(patches))
	for i := range indices {
		indices[i] = i
	}
	var err error
	for failure := range survey.InOrder(ctx, pace.Jobs, slices.Values(indices), work) {
		if failure != nil {
			err = failure
			break
		}
	}
	report := p.newReport()
	for _, chunks := range compared {
		if chunks == nil {
			err = cmp.Or(err, context.Cause(ctx))
		}
		for _, chunk := range chunks {
			report.add(chunk)
		}
	}
	if err != nil {
		report.Stopped = err.Error()
	}
	return report, err
}

func (p *Plan) newReport() *Report {
	blocks := p.save.Fresh.Blocks()
	r := &Report{
		Seed: blocks.Seed(), Dimension: blocks.Dimension().Name, GameData: p.save.GameData().Version(), Orders: "fitted",
		Saved: p.sample.saved, LeftOut: p.sample.leftOut, Blocks: map[string]Agreement{}, Versions: []savedata.Version{}, Worst: []Miss{},
		request: p.request,
	}
	r.Versions = append(r.Versions, p.sample.versions...)
	return r
}

// A comparison is that of one chunk.
type comparison struct {
	damaged bool
	blocks  map[block.Block]Agreement
	miss    Miss
}

// comparePatch fits one order to some chunks that lie together, and compares each.
func (p *Plan) comparePatch(ctx context.Context, patch []geom.ChunkPos, pace survey.Pace) (chunks []comparison, err error) {
	save := &Save{Save: p.save.Save, Fresh: p.save.Fresh.ForkApart()} // so that the patch's terrain is freed with it
	pace.Jobs = 1                                                     // the other cores have other patches
	order, err := save.Fit(ctx, patch, Usual, pace)
	if err != nil {
		return nil, err
	}
	w := save.Fresh.Fork()
	if _, err := Decorate(ctx, w, order, workspace.RecordNothing); err != nil {
		return nil, err
	}
	for _, pos := range patch {
		saved, err := p.save.Chunk(ctx, pos)
		if err != nil {
			chunks = append(chunks, comparison{damaged: true})
			continue
		}
		if HasTicked(saved) {
			if _, err := w.Settle(ctx, []geom.ChunkPos{pos}); err != nil {
				return nil, err
			}
		}
		ours, err := w.Blocks().Chunk(ctx, pos)
		if err != nil {
			return nil, err
		}
		chunks = append(chunks, compare(ours, saved, pos.Corner(p.save.Dimension().MinY)))
	}
	return chunks, nil
}

// compare counts the blocks of two chunks, whose lowest corner is given.
func compare(ours, saved *world.Chunk, corner geom.Pos) comparison {
	c := comparison{blocks: map[block.Block]Agreement{}}
	count := func(s block.State, more Agreement) { c.blocks[Kind(s)] = c.blocks[Kind(s)].plus(more) }
	for i := range saved.SectionCount() {
		for rest := saved.Section(i)[:]; len(rest) > 0; {
			run := 1
			for run < len(rest) && rest[run] == rest[0] {
				run++
			}
			count(rest[0], Agreement{Saved: int64(run), Predicted: int64(run), Both: int64(run)})
			rest = rest[run:]
		}
	}
	// So far all is counted as if it agreed.
	eachDifference(ours, saved, func(at cell, got, want block.State) {
		if Kind(got) == Kind(want) {
			return
		}
		count(want, Agreement{Predicted: -1, Both: -1})
		count(got, Agreement{Predicted: 1})
		if isMiss(got, want) {
			c.miss.Blocks++
			c.miss.At = trace.PointOf(at.in(corner)) // the highest, which a player is likeliest to see
		}
	})
	c.miss.Chunk = [2]int32{corner.Chunk().X, corner.Chunk().Z}
	return c
}
