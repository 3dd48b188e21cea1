package stats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/census"
	"hzsh/runtime/scenario"
	"hzsh/runtime/summary"
	"hzsh/runtime/survey"
	"hzsh/runtime/uses"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
)

// This file profiles all the features of the user's packs. No one sample of one dimension
// would meet them all, so those that share their biomes are measured together, in those biomes.

// Where says where one feature of a ranking was measured. Its totals are for those chunks.
type Where struct {
	Dimension string   `json:"dimension"`
	Biomes    []string `json:"biomes"` // none for all of the dimension
	Chunks    int64    `json:"chunks"`
	Synthetic bool     `json:"synthetic"`
	Listed    bool     `json:"listed"` // a biome lists it; if not, it ran as if all did
}

// An Omission is a feature that a ranking lacks.
type Omission struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// A ranking is the plan of such a profile.
type ranking struct {
	request Request
	groups  []*group
	omitted []Omission
}

// A group is some features that generate in the same places.
type group struct {
	key      string
	listed   bool
	features []codec.Definition
	// Biome, unless "", has the features written out in its own file. They run only as a part of it.
	biome string
}

// ranksPacks reports whether the request asks for a profile, and says nothing of what to run or where.
func (r Request) ranksPacks() bool {
	where := r.Where
	namesWorld := where.World != nil || where.Spec.HasTerrain() || where.Spec.Dimension != "" || where.Spec.Biome != ""
	namesPlace := where.Chunk != nil || where.At != nil || r.Chunks.NamesArea()
	return r.Profile && len(r.Features) == 0 && len(r.Blocks) == 0 && !namesWorld && !namesPlace
}

// newRanking returns nil if the packs have no feature.
func newRanking(r Request, registry *datapack.Registry) *ranking {
	k := &ranking{request: r}
	for _, resource := range outermostOfPacks(registry) {
		def, err := registry.Definition(datapack.Schema.FamilyIn(resource.Registry), resource.ID)
		if err != nil {
			k.omit(resource.ID, err)
			continue
		}
		g := group{key: resource.Registry + resource.ID} // only a trial can tell where one belongs that is not listed
		if home, listed := registry.Home(resource.ID, ""); listed && resource.Registry == datapack.PlacedFeatures {
			g = group{key: fmt.Sprint(home.Dimension, home.Biomes, scenario.StartsOnSurface(def)), listed: true}
		}
		k.add(g, def)
	}
	for _, biome := range registry.IDs(datapack.Biomes) {
		if file := registry.File(datapack.Biomes, biome); file != nil && !file.Pack.Vanilla {
			k.addInline(registry, biome)
		}
	}
	if len(k.groups)+len(k.omitted) == 0 {
		return nil
	}
	return k
}

func (k *ranking) add(like group, def codec.Definition) {
	i := slices.IndexFunc(k.groups, func(g *group) bool { return g.key == like.key })
	if i < 0 {
		i = len(k.groups)
		k.groups = append(k.groups, &like)
	}
	k.groups[i].features = append(k.groups[i].features, def)
}

// addInline adds the placed features that are written out in a biome's file.
func (k *ranking) addInline(registry *datapack.Registry, biome string) {
	listing, _ := registry.Listing(biome) // which has all that can be read
	for _, entry := range slices.Concat(listing.Steps...) {
		if !strings.HasPrefix(entry.Name, biome+"[") {
			continue
		}
		if placed, err := entry.Load(); err != nil {
			k.omit(entry.Name, err)
		} else {
			k.add(group{key: biome, listed: true, biome: biome}, placed)
		}
	}
}

func (k *ranking) omit(id string, err error) {
	reason, _, _ := strings.Cut(err.Error(), "\n")
	if problems, ok := errors.AsType[codec.Problems](err); ok {
		reason = problems[0].Message
	}
	k.omitted = append(k.omitted, Omission{id, reason})
}

// outermostOfPacks returns the features that are a pack's own, or hold something that is, and
// that a biome lists or no other feature runs. So a pack that only changes a tree is
// charged for the game's placed features that plant it.
func outermostOfPacks(registry *datapack.Registry) []uses.Resource {
	var own []uses.Resource
	for _, kind := range []string{datapack.PlacedFeatures, datapack.Features, datapack.StateProviders, datapack.ProcessorLists, datapack.Templates} {
		for _, id := range registry.IDs(kind) {
			if file := registry.File(kind, id); file != nil && !file.Pack.Vanilla {
				own = append(own, uses.Resource{Registry: kind, ID: id})
			}
		}
	}
	return scenario.Outermost(registry, own)
}

// chunksEach shares some seconds' worth of chunks among the groups, unless the request says how many.
func (k *ranking) chunksEach() survey.Chunks {
	const inAll, fewest, most = 512, 16, 128
	if !k.request.Chunks.IsZero() || k.request.Precision != 0 {
		return k.request.Chunks
	}
	chunks, _ := survey.NumberOfChunks(int64(min(max(inAll/len(k.groups), fewest), most)) &^ 3) // whole plots
	return chunks
}

// run measures group after group. One that fails is left out, and the first such error comes with the report.
func (k *ranking) run(ctx context.Context, pace survey.Pace) (*Report, error) {
	sum := &Report{
		Figures:  census.Figures{Blocks: map[string]census.Blocks{}},
		World:    summary.World{Seed: k.request.Where.Spec.Seed},
		Removed:  summary.Counts{},
		Features: []Feature{}, ByColumn: [][]int64{}, ByArea: [][]float64{},
		profiled: true, isRanking: true,
	}
	var failure error
	for i, g := range k.groups {
		const steps = 100 // of the progress bar, for each group
		part := survey.Pace{Jobs: pace.Jobs, Progress: func(done, total int64) {
			pace.Report(int64(i)*steps+done*steps/total, int64(len(k.groups))*steps)
		}}
		report, err := k.measure(ctx, g, part)
		if ctx.Err() != nil {
			failure = context.Cause(ctx)
			sum.Stopped = failure.Error()
			break
		}
		if err != nil {
			failure = cmp.Or(failure, err)
			for _, def := range g.features {
				k.omit(def.Meta().Title(), err)
			}
			continue
		}
		sum.addGroup(report, g)
	}
	slices.SortFunc(sum.Features, compareFeatures)
	sum.NotRanked = k.omitted
	return sum, failure
}

func (k *ranking) measure(ctx context.Context, g *group, pace survey.Pace) (*Report, error) {
	r := k.request
	r.Chunks = k.chunksEach()
	if g.biome == "" {
		r.Features = g.features
	} else {
		r.Where.Spec.Biome = g.biome
		r.Where.Alone = false
	}
	plan, err := r.Plan(ctx)
	if err != nil {
		return nil, err
	}
	return plan.Run(ctx, pace)
}

// addGroup adds a group's features to a ranking, and its blocks to the ranking's totals.
func (r *Report) addGroup(part *Report, g *group) {
	where := &Where{Dimension: part.Dimension, Biomes: []string{}, Chunks: part.Chunks, Synthetic: part.Synthetic, Listed: g.listed}
	if part.Scattered != nil {
		where.Biomes = append(where.Biomes, part.Scattered.Biomes...)
	} else if part.Biome != "" {
		where.Biomes = append(where.Biomes, part.Biome)
	}
	for _, f := range part.Features {
		if slices.Contains(g.features, f.def) {
			f.Where = where
			r.Features = append(r.Features, f)
		}
	}
	r.Dimension = cmp.Or(r.Dimension, part.Dimension)
	r.Generated = r.Generated || part.Generated
	r.Synthetic = r.Synthetic || part.Synthetic
	r.Chunks += part.Chunks
	r.Plots += part.Plots
	r.All.Total += part.All.Total
	r.All.PerChunk = r.mean(r.All.Total)
}
