package scenario

import (
	"context"

	"hzsh/runtime/survey"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/world"
)

// This file takes a scenario from one chunk to many.

// Centre returns the chunk about which to work on many. It is the one that the
// request gives, else (0, 0), unless a save may lack that.
func (s *Scenario) Centre() geom.ChunkPos {
	r := s.request
	if s.Ground != nil || r.Chunk != nil || r.World == nil && (r.At != nil || s.Spec.Path != "") {
		return s.Chunk
	}
	return geom.ChunkPos{}
}

// NamesPlace reports whether the request gives a chunk or an origin.
func (s *Scenario) NamesPlace() bool { return s.request.chunk() != nil }

// Task returns the task that does in any chunk what the scenario does in its own.
func (s *Scenario) Task(ctx context.Context) survey.Task {
	task := survey.Task{Amid: s.Amid, Budget: s.request.Budget}
	for _, f := range s.Features {
		placed, isPlaced := f.What.(*placement.Placed)
		task.Features = append(task.Features, survey.Feature{
			What:  f.What,
			Slot:  s.World.SlotOf(f.What),
			Spot:  s.spotOf(ctx, f),
			Alone: s.Ground == nil && (!isPlaced || f.At != nil && !coversChunk(placed)),
		})
	}
	return task
}

// spotOf lets an origin that was chosen on the ground follow the ground. With no
// origin, a placed feature starts at the corner, and a bare one on the ground in the middle.
func (s *Scenario) spotOf(ctx context.Context, f Feature) survey.Spot {
	if s.request.At != nil && f.At != nil {
		return survey.Spot{Pos: *s.request.At}
	}
	blocks := s.World.Blocks()
	if f.At != nil {
		ground, err := blocks.Height(ctx, world.OceanFloorWG, f.At.X, f.At.Z)
		return survey.Spot{Pos: *f.At, OnGround: err == nil && ground == f.At.Y}
	}
	if _, isPlaced := f.What.(*placement.Placed); isPlaced {
		return survey.Spot{Pos: geom.Pos{Y: blocks.Dimension().MinY}}
	}
	return survey.Spot{Pos: geom.Pos{X: 8, Z: 8}, OnGround: true}
}
