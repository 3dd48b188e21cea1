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
	"hzsh/worldgen/world"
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

func decorateFork(b *testing.B, w *workspace.World, chunks []geom.ChunkPos, jobs int, observers ...world.Observer) {
	options := survey.DecorateOptions{RunOptions: workspace.RunOptions{Observers: observers}, Pace: survey.Pace{Jobs: jobs}}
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

// BenchmarkDecorateGenerated decorates 24 plots of 4 by 4 chunks that lie far apart
// on generated terrain, on one core. Its observer wants what a journal does.
func BenchmarkDecorateGenerated(b *testing.B) {
	spec := worldspec.Spec{Generated: &worldspec.Generated{}, Seed: 1}
	s, err := scenario.Choose(b.Context(), scenario.Request{Workspace: vanillaWorkspace(b), Spec: spec}, scenario.Goal{})
	if err != nil {
		b.Fatal(err)
	}
	var chunks []geom.ChunkPos
	for plot := range int32(24) {
		for _, chunk := range square(16) {
			chunks = append(chunks, geom.ChunkPos{X: chunk.X + plot%6*100, Z: chunk.Z + plot/6*100})
		}
	}
	decorateFork(b, s.World, chunks, 1)
	const kinds = world.OnRoot | world.OnBegin | world.OnEnd | world.OnWrite | world.OnFarWrite
	run := func(name string, observers ...world.Observer) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				decorateFork(b, s.World, chunks, 1, observers...)
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(chunks)), "ms/chunk")
		})
	}
	run("unwatched")
	run("watched", world.ObserverFunc(kinds, func(*world.Event) {}))
}
