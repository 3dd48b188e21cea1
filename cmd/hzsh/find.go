package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hzsh/lang/builtins"
	"hzsh/lang/notation"
	"hzsh/runtime/stats"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/world"
)

type findCmd struct {
	ID       string `arg:"" optional:"" help:"A placed feature, or else a feature (default: all of the biome's)."`
	Where    string `placeholder:"CODE" help:"Match if this Starlark expression of run, seed, chunk and world is true."`
	Error    bool   `help:"Match a run that fails."`
	FarWrite bool   `help:"Match a write outside the 3 by 3 chunks. With none of the three, this or an error matches."`
	Seeds    string `placeholder:"A..B" help:"Search these seeds, in one chunk unless --chunks is given."`
	Trace    bool   `help:"Keep every event of each run, for --where to look at. It is slower."`
	featureFlags
	chunksFlag
	jobsFlag
	formatFlag
	jsonOutput[stats.Finding]
}

const usualSearch = 1 << 16

func (c *findCmd) Run(a *app) error {
	setting, search, err := c.plan(a)
	if err != nil {
		return err
	}
	if c.Where != "" {
		config := builtins.Config{Stdout: a.stderr, Stderr: a.stderr, Data: setting.World.Workspace().Options(), World: setting.Spec}
		if search.Where, err = builtins.NewSession(config).Condition(a.ctx, "--where", c.Where); err != nil {
			return fmt.Errorf("%v", err) // a condition that does not compile is bad usage, not a script that failed
		}
	}
	a.remark(setting.AssumedWorld())
	pace, finish := c.pace(a, "tries")
	search.Pace = pace
	trial, tried, stopped := stats.Find(a.ctx, search)
	finish()
	finding := stats.Finding{Tried: tried}
	if trial != nil {
		finding.Match = trial.Match(c.replay(a, setting, trial))
	} else if stopped == nil {
		stopped = errReported
	} else if finding.Stopped = stopped.Error(); a.ctx.Err() == nil {
		return stopped
	}
	if c.wantsJSON() {
		return cmp.Or(c.writeJSON(a.stdout, finding), stopped)
	}
	fmt.Fprint(a.stdout, finding.Render(a.screen()))
	return stopped
}

func (c *findCmd) plan(a *app) (setting *workspace.Setting, search stats.Search, err error) {
	seeds, err := parseFlag("--seeds", c.Seeds, notation.ParseSeeds)
	if err != nil {
		return nil, search, err
	}
	chunks := int32(usualSearch)
	if seeds != nil {
		if c.Seed != nil {
			return nil, search, errors.New("got both --seed and --seeds, want one")
		}
		// The world is chosen for one fixed seed, so that any share of a range gets the same.
		chunks, c.Seed = 1, new("0")
	}
	data, request, err := c.request(a, c.ID)
	if err != nil {
		return nil, search, err
	}
	var ids []string
	if c.ID != "" {
		ids = []string{c.ID}
	}
	setting, centre, err := suitMany(a, workspace.New(data), request, ids, nil)
	if err != nil {
		return nil, search, err
	}
	if seed := setting.World.Blocks().Seed(); seeds == nil {
		seeds = &notation.Seeds{First: seed, Last: seed}
	}
	search = stats.Search{
		Task: setting.Task(), FirstSeed: seeds.First, LastSeed: seeds.Last, World: setting.WorldOfSeed,
		Traced: c.Trace, Error: c.Error, FarWrite: c.FarWrite,
	}
	search.Area, err = c.area(centre, chunks)
	return setting, search, err
}

// replay returns the command that runs a trial again. It leaves nothing to be
// assumed, since what is assumed depends on the seed and the chunk.
func (c *findCmd) replay(a *app, setting *workspace.Setting, trial *stats.Trial) string {
	flags := c.worldFlags
	flags.World, flags.Dimension, flags.Biome = cmp.Or(c.World, setting.Spec.Preset), setting.Spec.Dimension, setting.Spec.Biome
	if flags.Seed = new(fmt.Sprint(trial.Seed)); setting.Spec.Path == "" {
		flags.Biome = cmp.Or(flags.Biome, world.AnyBiome.String())
	}
	chunk := fmt.Sprintf("%d,%d", trial.Chunk.X, trial.Chunk.Z)
	if c.ID == "" {
		return commandLine("decorate", append(flags.words(), "--chunk", chunk, "--chunks", "1"))
	}
	again, err := (&featureFlags{Feature: c.Feature, worldFlags: flags, chunkFlag: chunkFlag{chunk}}).suit(a, c.ID)
	words := slices.Concat([]string{c.ID}, flags.words(), []string{"--chunk", chunk})
	if c.Feature {
		words = append(words, "--feature")
	}
	if at := trial.Run.Origin; err != nil || again.At != nil || setting.At != nil {
		words = append(words, "--at", fmt.Sprintf("%d,%d,%d", at.X, at.Y, at.Z))
	}
	return commandLine("place", words)
}

// words returns the arguments that give these flags.
func (f *worldFlags) words() (words []string) {
	add := func(flag string, value any, given bool) {
		if given {
			words = append(words, flag, fmt.Sprint(value))
		}
	}
	add("--vanilla", f.Vanilla, f.Vanilla != "")
	for _, pack := range f.Packs {
		add("--pack", pack, true)
	}
	add("--pack-format", f.PackFormat, f.PackFormat != 0)
	add("--budget", f.Budget, f.Budget != 0)
	add("--world", f.World, f.World != "")
	add("--dimension", resource.Short(f.Dimension), f.Dimension != "")
	add("--biome", resource.Short(f.Biome), f.Biome != "")
	for i, value := range []*int32{f.MinY, f.Height, f.SeaLevel, f.Light} {
		add([]string{"--min-y", "--height", "--sea-level", "--light"}[i], *cmp.Or(value, new(int32)), value != nil)
	}
	add("--seed", *cmp.Or(f.Seed, new("")), f.Seed != nil)
	return words
}

// commandLine quotes what a POSIX shell would not take as it stands.
func commandLine(command string, words []string) string {
	plain := regexp.MustCompile(`^[\w@%+=:,./-]+$`)
	line := "hzsh " + command
	for _, word := range words {
		if !plain.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		line += " " + word
	}
	return line
}
