package main

import (
	"errors"
	"io"

	"hzsh/lang/notation"
	"hzsh/runtime/lookup"
	"hzsh/runtime/sampling"
	"hzsh/runtime/stats"
	"hzsh/runtime/survey"
)

type statsCmd struct {
	IDs       []string `arg:"" optional:"" name:"id" help:"Placed features, or else features (default: all of the biomes')."`
	Blocks    []string `name:"block" placeholder:"ID" help:"Count only these blocks or #tags."`
	Profile   bool     `help:"Rank the features by time, with their attempts and reads. With --pack and no id, all the pack's features, each in its own biomes."`
	Precision string   `placeholder:"2%" help:"Sample until the interval is within this share of the figure. A number of --chunks is then the most to take."`
	featureFlags
	aloneFlag
	asSavedFlag
	chunksFlag
	jobsFlag
	figuresFlags
	watchFlag
	jsonOutput[stats.Report]
}

var statsPointers = lookup.Pointers{
	Block:    "to count the block, whatever places it: hzsh stats --block %s",
	BlockTag: "to count those blocks, whatever places them: hzsh stats --block '%s'",
	Biome:    "to measure all that the biome has: hzsh stats --biome %s",
}

func (c *statsCmd) request(a *app) (r stats.Request, err error) {
	r = stats.Request{Blocks: c.Blocks, Profile: c.Profile}
	if r.Where, err = c.where(a); err != nil {
		return r, err
	}
	if r.Chunks, err = c.chunks(); err != nil {
		return r, err
	}
	r.Where.Alone = c.Alone
	r.Where.AsSaved = c.AsSaved
	precision, err := parseFlag("--precision", c.Precision, notation.ParseShare)
	if err != nil {
		return r, err
	}
	if precision != nil {
		r.Precision = *precision
	}
	for _, id := range c.IDs {
		what, err := c.lookUp(r.Where, id)
		if err != nil {
			return r, statsPointers.AddTo(err)
		}
		r.Features = append(r.Features, what)
	}
	return r, nil
}

func (c *statsCmd) Run(a *app) error {
	to, err := c.target(a)
	if err != nil {
		return err
	}
	r, err := c.request(a)
	if err != nil {
		return err
	}
	plan, err := r.Plan(a.ctx)
	if err != nil {
		return err
	}
	a.remark(plan.Assumed())
	if err := a.checkOutput(c.Out); err != nil {
		return err
	}
	pace, clearBar := c.pace(a, "chunks")
	report, stopped := plan.Run(a.ctx, pace)
	clearBar()
	if errors.Is(stopped, survey.ErrNoneReady) || errors.Is(stopped, sampling.ErrNotFound) {
		return stopped
	}
	if report == nil {
		return failure{stopped}
	}
	return c.deliver(a, to, report, func(w io.Writer) error { return c.writeJSON(w, *report) }, stopped)
}
