package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"hzsh/lang/notation"
	"hzsh/runtime/vectors"
	"hzsh/runtime/workspace"
)

type vectorsCmd struct {
	ID    string `arg:"" help:"A placed feature, or else a feature."`
	Seeds string `placeholder:"A..B" help:"The world seeds, one vector for each (default: that of --seed)."`
	featureFlags
	Format string `enum:"json" default:"json" help:"Output format: always json."`
	Out    string `placeholder:"FILE" help:"Write to a file, and not to standard output."`
	jsonOutput[vectors.File]
}

const maxVectors = 1 << 12

func (c *vectorsCmd) Run(a *app) error {
	to := a.produce(c.Out)
	options, request, err := c.request(a, c.ID)
	seeds, badSeeds := c.seeds(request.World.Seed)
	if err := cmp.Or(err, badSeeds); err != nil {
		return err
	}
	file, err := vectors.Make(a.ctx, workspace.New(options), request, seeds)
	if err != nil {
		return err
	}
	if c.Out == "" {
		return c.writeCompactJSON(a.stdout, file)
	}
	if err := to.Write(func(w io.Writer) error { return c.writeCompactJSON(w, file) }); err != nil {
		return failure{err}
	}
	return nil
}

func (c *vectorsCmd) seeds(fallback int64) (seeds []int64, err error) {
	span, err := parseFlag("--seeds", c.Seeds, notation.ParseSeeds)
	switch {
	case span == nil:
		return []int64{fallback}, err
	case c.Seed != nil:
		return nil, errors.New("got both --seed and --seeds, want one")
	case uint64(span.Last-span.First) >= maxVectors:
		return nil, fmt.Errorf("--seeds: got %s, want at most %d seeds", c.Seeds, maxVectors)
	}
	for i := range span.Last - span.First + 1 {
		seeds = append(seeds, span.First+i)
	}
	return seeds, nil
}
