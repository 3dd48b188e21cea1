package main

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"hzsh/runtime/stats"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/geom"
)

type diffCmd struct {
	Old string `arg:"" help:"The pack as it was, on top of any --pack; none for the game without it."`
	New string `arg:"" help:"The pack as it is."`
	worldFlags
	chunksFlag
	jobsFlag
	formatFlag
	jsonOutput[stats.Difference]
}

const usualComparison = 64

func (c *diffCmd) Run(a *app) error {
	options, spec, err := c.world(a)
	if err != nil {
		return err
	}
	area := func(centre geom.ChunkPos) (workspace.Area, error) { return c.area(centre, usualComparison) }
	options = options.WithoutCopiesOf(c.Old, c.New) // or one version would lie beneath the other
	var said sync.Map                               // the two versions share most of their warnings
	warn := options.Warn
	options.Warn = func(warning error) {
		if _, repeated := said.LoadOrStore(warning.Error(), true); !repeated {
			warn(warning)
		}
	}
	with := func(pack string) *workspace.Workspace {
		stacked := options
		if pack != "none" {
			stacked.Packs = append(slices.Clip(options.Packs), pack)
		}
		return workspace.New(stacked)
	}
	pace, finish := c.pace(a, "features")
	difference, stopped := stats.Compare(a.ctx, stats.Comparison{Old: with(c.Old), New: with(c.New), World: spec, Area: area, Pace: pace})
	if finish(); difference == nil {
		return stopped
	}
	if slices.ContainsFunc(difference.Features, func(c stats.Change) bool { return c.Verdict == stats.Broken }) {
		stopped = cmp.Or(stopped, errReported)
	}
	if c.wantsJSON() {
		return cmp.Or(c.writeJSON(a.stdout, *difference), stopped)
	}
	fmt.Fprint(a.stdout, difference.Render(a.screen()))
	return stopped
}
