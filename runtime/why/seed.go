package why

import (
	"context"
	"slices"

	"hzsh/runtime/replay"
	"hzsh/runtime/story"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
)

// seedMargin is the rings of chunks that are decorated around a block's. Those of the first
// write in its chunk, and those of the second bear on what they do.
const seedMargin = 2

// ofSeed decorates the chunks around a block in each of several orders. It tells the
// story of the first, which is the default everywhere.
func ofSeed(ctx context.Context, terrain *workspace.World, p geom.Pos, pace survey.Pace) (*Report, error) {
	ground, err := begin(ctx, terrain, p)
	if err != nil {
		return nil, err
	}
	type result struct {
		*Report
		err error
	}
	tell := func(ctx context.Context, order []geom.ChunkPos) result {
		r := *ground
		r.History = slices.Clone(r.History)
		w := terrain.Fork()
		_, err := replay.Decorate(ctx, w, order, workspace.RecordWrites)
		if err == nil {
			err = settleAround(ctx, w, p)
		}
		if err == nil {
			err = r.addWrites(ctx, w)
		}
		return result{&r, err}
	}
	orders := survey.Orders(replay.Around(p.Chunk(), seedMargin))
	var reports []*Report
	for each := range survey.InOrder(ctx, pace.Jobs, slices.Values(orders), tell) {
		if each.err != nil {
			return nil, each.err
		}
		reports = append(reports, each.Report)
	}
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	reports[0].Orders = compareOrders(reports)
	return reports[0], nil
}

// settleAround settles the chunk of a block, and those whose leaves may lean on its logs.
func settleAround(ctx context.Context, w *workspace.World, p geom.Pos) error {
	_, err := w.Settle(ctx, slices.Collect(replay.Around(p.Chunk(), 1).All()))
	return err
}

// compareOrders holds the report of each order against the first.
func compareOrders(reports []*Report) *Orders {
	var outcomes []Outcome
	for _, r := range reports {
		found := Outcome{Block: story.BlockOf(r.State), Feature: r.feature()}
		i := slices.IndexFunc(outcomes, func(o Outcome) bool { return o.Block == found.Block && o.Feature == found.Feature })
		if i < 0 {
			i = len(outcomes)
			outcomes = append(outcomes, found)
		}
		outcomes[i].Orders++
	}
	return &Orders{Tried: len(reports), Held: outcomes[0].Orders, Others: outcomes[1:]}
}
