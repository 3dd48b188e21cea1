package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"hzsh/runtime/stats"
	"hzsh/runtime/summary"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
)

type statsCmd struct {
	IDs     []string `arg:"" optional:"" name:"id" help:"Placed features, or else features (default: all of the biome's)."`
	Blocks  []string `name:"block" placeholder:"ID" help:"Count only these blocks or #tags."`
	Profile bool     `help:"Rank the features by time, with their attempts and reads."`
	featureFlags
	chunksFlag
	jobsFlag
	formatFlag
	Out string `placeholder:"FILE" help:"Also write a file, by its extension: .csv (counts by height), .json or .png (the charts)."`
	watchFlag
	jsonOutput[stats.Report]
}

const usualSample = 1024

func (c *statsCmd) Run(a *app) error {
	to := a.produce(c.Out)
	write, err := c.writer()
	if err != nil {
		return err
	}
	setting, options, err := c.plan(a)
	if err != nil {
		return err
	}
	if err := a.checkOutput(c.Out); err != nil {
		return err
	}
	pace, finish := c.pace(a, "chunks")
	options.Pace = pace
	report, stopped := stats.Measure(a.ctx, setting.World, options)
	if finish(); errors.Is(stopped, workspace.ErrNoneReady) {
		return stopped
	} else if report == nil {
		return failure{stopped}
	}
	report.World = summary.WorldOf(setting)
	if !c.wantsJSON() {
		fmt.Fprint(a.stdout, report.Render(a.screen()))
	} else if err := c.writeJSON(a.stdout, *report); err != nil {
		return err
	}
	if c.Out != "" {
		err = to.Write(func(w io.Writer) error { return write(report, w) })
	}
	if err = cmp.Or(err, stopped); err != nil {
		return failure{err}
	}
	return nil
}

func (c *statsCmd) writer() (func(*stats.Report, io.Writer) error, error) {
	switch strings.ToLower(filepath.Ext(c.Out)) {
	case ".csv":
		return (*stats.Report).WriteCSV, nil
	case ".png":
		return (*stats.Report).WritePNG, nil
	case ".json":
		return func(r *stats.Report, w io.Writer) error { return c.writeJSON(w, *r) }, nil
	}
	if c.Out != "" {
		return nil, fmt.Errorf("--out: got %q, want a name that ends in .csv, .json or .png", c.Out)
	}
	return nil, nil
}

func (c *statsCmd) plan(a *app) (setting *workspace.Setting, options stats.Options, err error) {
	data, request, err := c.request(a, "")
	if err != nil {
		return nil, options, err
	}
	ws := workspace.New(data)
	if _, err := ws.Registry(); err != nil {
		return nil, options, err
	}
	blocks, err := stats.BlockSet(ws, c.Blocks)
	if err != nil {
		return nil, options, fmt.Errorf("--block: %w", err)
	}
	setting, centre, err := suitMany(a, ws, request, c.IDs, blocks)
	if err != nil {
		return nil, options, err
	}
	options = stats.Options{Task: setting.Task(), Blocks: blocks, Profile: c.Profile}
	sample := int32(usualSample)
	if c.Chunks == "" {
		sample = stats.Affordable(a.ctx, setting.World, options.Task, centre, sample)
	}
	if options.Area, err = c.area(centre, sample); err == nil {
		a.remark(setting.AssumedWorld())
	}
	return setting, options, err
}

// suitMany finds a setting for some features, or with none for a decoration that
// has any wanted blocks. It also returns the chunk about which to work on many:
// the one given, else (0, 0) unless a save lacks that.
func suitMany(a *app, ws *workspace.Workspace, request workspace.Request, ids []string, wanted *block.Set) (setting *workspace.Setting, centre geom.ChunkPos, err error) {
	if len(ids) > 0 {
		setting, err = ws.SuitAll(a.ctx, request, ids)
	} else {
		setting, err = ws.SuitBlocks(a.ctx, request.World, request.Chunk, wanted)
	}
	if err == nil && (request.Chunk != nil || request.At != nil || request.World.Path != "") {
		centre = setting.Chunk
	}
	return setting, centre, err
}
