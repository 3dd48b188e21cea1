package survey_test

import (
	"fmt"
	"testing"

	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/reference"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/geom"
)

// readyWorld returns a biome on the preset that fits it, with the terrain made
// and the features decoded.
func readyWorld(b *testing.B, ws *workspace.Workspace, biome string, chunks []geom.ChunkPos) *workspace.World {
	s, err := scenario.Choose(b.Context(), scenario.Request{Workspace: ws, Spec: worldspec.Spec{Biome: biome, Seed: 1}}, scenario.Goal{})
	if err != nil {
		b.Fatal(err)
	}
	decorateFork(b, s.World, chunks, 1)
	return s.World
}

func decorateFork(b *testing.B, w *workspace.World, chunks []geom.ChunkPos, jobs int) {
	options := survey.DecorateOptions{Pace: survey.Pace{Jobs: jobs}}
	if run, err := survey.Decorate(b.Context(), w.Fork(), chunks, options); err != nil || run.Err != nil {
		b.Fatal(err, run)
	}
}

func vanillaWorkspace(b *testing.B) *workspace.Workspace {
	return workspace.New(workspace.Options{Vanilla: reference.Path(b, "vanilla/26.3")})
}

// BenchmarkDecorate decorates 6 by 6 chunks of each overworld biome, on one core.
func BenchmarkDecorate(b *testing.B) {
	ws, chunks := vanillaWorkspace(b), square(36)
	registry, err := ws.Registry()
	if err != nil {
		b.Fatal(err)
	}
	overworld, err := registry.Dimension(datapack.Overworld)
	if err != nil {
		b.Fatal(err)
	}
	var worlds []*workspace.World
	for _, biome := range overworld.Biomes {
		worlds = append(worlds, readyWorld(b, ws, biome, chunks))
	}
	for b.Loop() {
		for _, w := range worlds {
			decorateFork(b, w, chunks, 1)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(worlds)*len(chunks)), "ms/chunk")
}

// BenchmarkDecorateJobs decorates 32 by 32 chunks of forest.
func BenchmarkDecorateJobs(b *testing.B) {
	chunks := square(1024)
	w := readyWorld(b, vanillaWorkspace(b), "minecraft:forest", chunks)
	for _, jobs := range []int{1, 2} {
		b.Run(fmt.Sprint(jobs), func(b *testing.B) {
			for b.Loop() {
				decorateFork(b, w, chunks, jobs)
			}
		})
	}
}
