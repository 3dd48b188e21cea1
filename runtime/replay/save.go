// Package replay generates a save's chunks again from its seed, and holds them against it.
//
// Terrain is a function of the seed, but features are not: where those of two chunks
// meet, the result depends on which chunk the game decorated first, and a save does not
// record that. So Save.Fit searches for an order that gives the saved blocks. Whatever
// rests on such an order is fitted to the save, and reports must say so. Where no
// order is found, Save.Retrace can still find the attempt that made one tree or vein.
//
// Request is the operation behind hzsh verify, which does that for many chunks. Package
// why does it for the chunk of one block.
package replay

import (
	"context"
	"fmt"

	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/savedata"
	"hzsh/worldgen/upgrade"
	"hzsh/worldgen/world"
)

// A Save is one dimension of a saved world, beside the terrain that the game made it
// from. Goroutines may share it.
type Save struct {
	*anvil.Save
	// Fresh is that terrain, with no features. It is only to be forked.
	Fresh *workspace.World
}

// Open opens the save that a spec names. The workspace must have the save's packs.
func Open(ws *workspace.Workspace, spec worldspec.Spec) (*Save, error) {
	fresh, err := spec.Regenerated(ws)
	if err != nil {
		return nil, err
	}
	w, err := fresh.Build(ws)
	if err != nil {
		return nil, err
	}
	d := w.Blocks().Dimension()
	files, err := anvil.Open(ws.Host(), spec.Path, d)
	if err != nil {
		return nil, err
	}
	if saved := files.Dimension(); saved.MinY != d.MinY || saved.Height != d.Height {
		return nil, fmt.Errorf("%s: got chunks from y %d to %d, want %d to %d as its generator gives; is one of its packs missing?",
			spec.Path, saved.MinY, saved.MaxY(), d.MinY, d.MaxY())
	}
	for _, damage := range files.Damage() {
		w.Registry().Warn(fmt.Errorf("%s: %w", spec.Path, damage))
	}
	return &Save{Save: files, Fresh: w}, nil
}

// GameData returns the format of the game's data that is in use.
func (s *Save) GameData() upgrade.Format {
	if vanilla := s.Fresh.Registry().Vanilla(); vanilla != nil {
		return vanilla.WrittenFor
	}
	return upgrade.Current
}

// OtherVersion says that a chunk of some version was not made with the game's data that
// is in use, and what to do about it. It returns "" if the versions agree.
func (s *Save) OtherVersion(v savedata.Version) string {
	format, readable := upgrade.FormatOfSave(int32(v))
	switch {
	case !readable:
		return fmt.Sprintf("the save is from %v, and hzsh reads the game's data only from %s on", v, upgrade.Oldest.Version())
	case v > savedata.Current:
		return fmt.Sprintf("the save is from %v, which is newer than hzsh", v)
	case format != s.GameData():
		return fmt.Sprintf("the save is from %v, but the game's data is that of %s; use --vanilla %s",
			v, s.GameData().Version(), format.LastRelease())
	}
	return ""
}

// Records remembers the records of a save's chunks. It is for one goroutine.
type Records struct {
	save  *anvil.Save
	known map[geom.ChunkPos]readRecord
}

type readRecord struct {
	anvil.Record
	err error
}

// Records returns a reader that has read nothing yet.
func (s *Save) Records() *Records { return &Records{s.Save, map[geom.ChunkPos]readRecord{}} }

// Of returns a chunk's record. With an error, that is the record of an empty chunk.
func (r *Records) Of(pos geom.ChunkPos) (anvil.Record, error) {
	read, ok := r.known[pos]
	if !ok {
		read.Record, read.err = r.save.Record(pos)
		r.known[pos] = read
	}
	return read.Record, read.err
}

// Decorated reports whether the game has run a chunk's features.
func (r *Records) Decorated(pos geom.ChunkPos) bool {
	if record, err := r.Of(pos); err == nil {
		return record.Stage >= world.StageFeatures
	}
	// It is damaged, or a tool has cut it out. The game lights no chunk before its
	// neighbours are decorated.
	for near := range Around(pos, 1).All() {
		if record, _ := r.Of(near); record.Stage >= world.StageLight {
			return true
		}
	}
	return false
}

// Around returns the chunks within a radius of one.
func Around(centre geom.ChunkPos, radius int32) survey.Area {
	low := geom.ChunkPos{X: centre.X - radius, Z: centre.Z - radius}
	return survey.Rectangle(low, geom.ChunkPos{X: centre.X + radius, Z: centre.Z + radius})
}

// Decorate gives the chunks of a world their features, in the order given. The failure of a
// feature is its error.
func Decorate(ctx context.Context, w *workspace.World, order []geom.ChunkPos, record workspace.Record) (*workspace.Run, error) {
	options := survey.DecorateOptions{Ordered: true, RunOptions: workspace.RunOptions{Record: record}}
	run, err := survey.Decorate(ctx, w, order, options)
	if err != nil {
		return nil, err
	}
	if run.Halted != "" && ctx.Err() == nil {
		return nil, featureError(run.Halted, order[run.Done-1], run.Err)
	}
	return run, run.Err
}

func featureError(name string, chunk geom.ChunkPos, err error) error {
	return fmt.Errorf("%s fails in chunk %v: %w", name, chunk, err)
}

// HasTicked reports whether the game has settled a saved chunk. Until then it lists
// the cells that it will look at again.
func HasTicked(saved *world.Chunk) bool {
	return saved.Stage == world.StageFull && len(saved.Marks()) == 0
}
