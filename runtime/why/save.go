package why

import (
	"context"
	"errors"
	"fmt"

	"hzsh/runtime/replay"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

// ofSave generates the place of a saved block again.
func ofSave(ctx context.Context, save *replay.Save, p geom.Pos, pace survey.Pace) (*Report, error) {
	r, err := begin(ctx, save.Fresh, p)
	if err != nil {
		return nil, err
	}
	s := scene{save: save, records: save.Records(), pos: p}
	s.record, err = s.records.Of(p.Chunk())
	if errors.Is(err, anvil.ErrNotSaved) || err == nil && s.record.Stage < world.StageTerrain {
		return ofUngenerated(ctx, save, p, pace)
	}
	s.saved, err = save.Chunk(ctx, p.Chunk())
	if err != nil {
		return nil, fmt.Errorf("chunk %v: %w", p.Chunk(), err)
	}
	if other := save.OtherVersion(s.record.Version); other != "" {
		save.Fresh.Registry().Warn(errors.New(other))
	}
	try := func(effort replay.Effort) (attempt, error) { return s.try(ctx, effort, pace) }
	if err := s.search(try); err != nil {
		return nil, err
	}
	if err := r.addWrites(ctx, s.world); err != nil {
		return nil, err
	}
	r.Fit = &Fit{Order: [][2]int32{}, Misses: s.misses}
	for _, pos := range s.run.Chunks {
		r.Fit.Order = append(r.Fit.Order, [2]int32{pos.X, pos.Z})
	}
	r.Ground = Saved
	r.Generated = r.State
	r.State = s.saved.RawBlock(p).String()
	r.MatchesSave = new(s.matches())
	r.Unfinished = s.record.Stage < world.StageFull
	if s.matches() {
		return r, nil
	}
	r.Causes = s.causes()
	candidates := s.candidates(r.Biome)
	r.PlacedNearby = placedNearby(candidates)
	r.Inferred, err = s.infer(ctx, candidates, r.Biome, pace.Jobs)
	if err != nil {
		return nil, err
	}
	return r, nil
}

// ofUngenerated tells what the seed holds in store for a place that the game has not reached.
func ofUngenerated(ctx context.Context, save *replay.Save, p geom.Pos, pace survey.Pace) (*Report, error) {
	r, err := ofSeed(ctx, save.Fresh, p, pace)
	if err != nil {
		return nil, err
	}
	r.MatchesSave = new(false)
	r.Generated = r.State
	r.Unfinished = true
	r.Causes = []Cause{{Unfinished, fmt.Sprintf("the save has no terrain for chunk %v, so this is what the seed would give", p.Chunk())}}
	return r, nil
}

// A scene is the chunk of a block, as it was saved and as we made it.
type scene struct {
	save    *replay.Save
	records *replay.Records
	pos     geom.Pos

	record anvil.Record
	saved  *world.Chunk
	attempt
}

// An attempt is what one order of decoration gave.
type attempt struct {
	world  *workspace.World
	run    *workspace.Run
	ours   *world.Chunk
	misses int
}

// search fits an order, and tries harder if that does not give the block.
func (s *scene) search(try func(replay.Effort) (attempt, error)) (err error) {
	s.attempt, err = try(replay.Usual)
	if err != nil || s.matches() || !s.orderMayHelp() {
		return err
	}
	usual := s.attempt
	s.attempt, err = try(replay.Wider(usual.run.Chunks))
	if err == nil && !s.matches() && usual.misses < s.misses {
		s.attempt = usual
	}
	return err
}

// try fits an order, and runs it.
func (s *scene) try(ctx context.Context, effort replay.Effort, pace survey.Pace) (attempt, error) {
	survey.Prepare(ctx, s.save.Fresh.Blocks(), replay.Around(s.pos.Chunk(), effort.Reach()), pace.Jobs)
	order, err := s.save.Fit(ctx, []geom.ChunkPos{s.pos.Chunk()}, effort, pace)
	if err != nil {
		return attempt{}, err
	}
	return s.runOrder(ctx, order)
}

// runOrder decorates chunks, and takes the block's as far as the game has.
func (s *scene) runOrder(ctx context.Context, order []geom.ChunkPos) (a attempt, err error) {
	a.world = s.save.Fresh.Fork()
	a.run, err = replay.Decorate(ctx, a.world, order, workspace.RecordWrites)
	if err == nil && replay.HasTicked(s.saved) {
		err = settleAround(ctx, a.world, s.pos)
	}
	if err != nil {
		return attempt{}, err
	}
	a.ours, err = a.world.Blocks().Chunk(ctx, s.pos.Chunk())
	if err != nil {
		return attempt{}, err
	}
	a.misses = replay.Misses(a.ours, s.saved)
	return a, nil
}

// matches passes over properties, since ticks change them: the age of kelp, the distance of leaves.
func (s *scene) matches() bool {
	return replay.Kind(s.ours.RawBlock(s.pos)) == replay.Kind(s.saved.RawBlock(s.pos))
}
