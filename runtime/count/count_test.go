package count_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"hzsh/runtime/console"
	"hzsh/runtime/count"
	"hzsh/runtime/request"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/hostfs"
	"hzsh/worldgen/nbt"
	"hzsh/worldgen/savedata"
)

// Specified: the saves in this file are built from the format, and the counts follow from them.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// chunkAt is a finished chunk of one section of stone, from y -16. The first 4 blocks along x at
// the bottom are a mod's ore, in a cell of lab:heath. The next 2 are gold ore. All else is desert.
func chunkAt(x int32) nbt.Compound {
	tin := nbt.Compound{"Name": nbt.String("mod:tin_ore"), "Properties": nbt.Compound{"grade": nbt.String(fmt.Sprint(x))}}
	named := func(id string) nbt.Compound { return nbt.Compound{"Name": nbt.String(id)} }
	section := nbt.Compound{
		"Y": nbt.Byte(-1),
		"block_states": nbt.Compound{
			"palette": nbt.ListOf(named("minecraft:stone"), tin, named("minecraft:gold_ore")),
			"data":    append(nbt.LongArray{0x221111}, make(nbt.LongArray, 255)...),
		},
		"biomes": nbt.Compound{"palette": nbt.ListOf[nbt.String]("minecraft:desert", "lab:heath"), "data": nbt.LongArray{1}},
	}
	return nbt.Compound{
		"DataVersion": nbt.Int(savedata.Current), "Status": nbt.String("minecraft:full"),
		"xPos": nbt.Int(x), "zPos": nbt.Int(0), "yPos": nbt.Int(-1), "sections": nbt.ListOf(section),
	}
}

// region has 32 uncompressed chunks along x, each of which change may alter.
func region(firstX int32, change func(x int32, chunk nbt.Compound)) *fstest.MapFile {
	const sector, uncompressed = 4096, 3
	file := make([]byte, 2*sector)
	for i := range int32(32) {
		chunk := chunkAt(firstX + i)
		change(firstX+i, chunk)
		data := must(nbt.Encode("", chunk))
		binary.BigEndian.PutUint32(file[4*i:], uint32(len(file)/sector<<8|1))
		file = append(binary.BigEndian.AppendUint32(file, uint32(len(data)+1)), uncompressed)
		file = append(append(file, data...), make([]byte, sector-len(data)-5)...)
	}
	return &fstest.MapFile{Data: file}
}

// flawedSave has 64 chunks, of which 60 can be counted, and a region file that is cut short.
func flawedSave() count.Request {
	flaws := func(x int32, chunk nbt.Compound) {
		switch x {
		case 1, 40:
			chunk["Status"] = nbt.String("minecraft:initialize_light")
		case 20:
			chunk["DataVersion"] = nbt.Int(2730)
		case 50:
			nbt.Items[nbt.Compound](chunk, "sections")[0].Compound("block_states")["data"] = nbt.LongArray{1}
		}
	}
	files := fstest.MapFS{
		"save/region/r.0.0.mca":   region(0, flaws),
		"save/region/r.1.0.mca":   region(32, flaws),
		"save/region/r.5.5.mca":   {Data: []byte("short")},
		"save/entities/r.0.0.mca": {Data: []byte("which is not read")},
	}
	ws := workspace.New(workspace.Options{Host: hostfs.Over(files), Vanilla: "none"})
	return count.Request{Workspace: ws, Path: "save"}
}

func run(t testing.TB, r count.Request, jobs int) *count.Report {
	t.Helper()
	plan, err := r.Plan()
	if err != nil {
		t.Fatal(err)
	}
	report, err := plan.Run(t.Context(), survey.Pace{Jobs: jobs})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestASaveWithFlaws(t *testing.T) {
	r := run(t, flawedSave(), 0)
	if r.Chunks != 60 || r.Unfinished != 2 || r.Damaged != 2 || r.DamagedRegions != 1 || r.All.Total != 60*4096 {
		t.Errorf("got %d blocks in %d chunks, and skipped %+v", r.All.Total, r.Chunks, r.Skipped)
	}
	tin := r.Blocks["mod:tin_ore"]
	if !maps.Equal(tin.ByY, map[int32]int64{-16: 240}) || !maps.Equal(tin.ByBiome, map[string]int64{"lab:heath": 240}) {
		t.Errorf("got %+v, want 240 of the mod's ore, at y -16 in lab:heath", tin)
	}
	text := r.Render(console.Screen{})
	for _, want := range []string{
		"245,760 blocks in 60 chunks of overworld: 4,096 a chunk",
		"Left out 2 chunks that the game has not finished, 2 chunks that cannot be read and 1 region file that cannot be read.",
		"r.5.5.mca: the region file is cut short", "chunk 20,0: got a chunk from Minecraft 1.17.1", "chunk 50,0: r.1.0.mca: damaged chunk",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("got\n%s\nwant it to hold %q", text, want)
		}
	}
}

func TestFilters(t *testing.T) {
	area := survey.Rectangle(geom.ChunkPos{X: 30, Z: -5}, geom.ChunkPos{X: 34, Z: 0})
	for name, c := range map[string]struct {
		change         func(*count.Request)
		chunks, blocks int64
		perThousand    float64 // at y -16
		damagedRegions int64
	}{
		"blocks":         {func(r *count.Request) { r.Blocks = []string{"gold_ore", "mod:tin_ore"} }, 60, 60 * 6, 1000 * 6.0 / 256, 1},
		"an area":        {func(r *count.Request) { r.Area = &area }, 5, 5 * 4096, 1000, 0},
		"a region file":  {func(r *count.Request) { r.Path = "save/region/r.1.0.mca" }, 30, 30 * 4096, 1000, 0},
		"both of those":  {func(r *count.Request) { r.Path, r.Area = "save/region/r.1.0.mca", &area }, 3, 3 * 4096, 1000, 0},
		"a biome":        {func(r *count.Request) { r.Biomes = []string{"lab:heath"} }, 60, 60 * 64, 1000, 1},
		"all the biomes": {func(r *count.Request) { r.Biomes = []string{"lab:heath", "desert"} }, 60, 60 * 4096, 1000, 1},
		"a block in a biome, among the 16 of its level there": {func(r *count.Request) {
			r.Biomes, r.Blocks = []string{"lab:heath"}, []string{"gold_ore", "mod:tin_ore"}
		}, 60, 60 * 4, 250, 1},
	} {
		request := flawedSave()
		c.change(&request)
		r := run(t, request, 0)
		if r.Chunks != c.chunks || r.All.Total != c.blocks || r.All.PerThousand[-16] != c.perThousand || r.DamagedRegions != c.damagedRegions {
			t.Errorf("%s: got %d blocks in %d chunks, %v in 1,000 and %+v", name, r.All.Total, r.Chunks, r.All.PerThousand[-16], r.Skipped)
		}
	}
}

func TestJobsChangeNothing(t *testing.T) {
	want := must(request.JSON(run(t, flawedSave(), 1)))
	for _, jobs := range []int{2, 7} {
		if got := must(request.JSON(run(t, flawedSave(), jobs))); string(got) != string(want) {
			t.Errorf("%d jobs: got %s, want %s", jobs, got, want)
		}
	}
}

func TestAnInterruptionKeepsTheCountSoFar(t *testing.T) {
	interrupted := errors.New("interrupted")
	for _, jobs := range []int{1, 4} {
		ctx, stop := context.WithCancelCause(t.Context())
		var read int64
		progress := func(done, total int64) {
			read = done
			if total != 64 {
				t.Errorf("got a total of %d, want 64", total)
			}
			stop(interrupted)
		}
		r, err := must(flawedSave().Plan()).Run(ctx, survey.Pace{Jobs: jobs, Progress: progress})
		if err != interrupted || r == nil {
			t.Fatalf("got %v and %v, want a report and the interruption", r, err)
		}
		if read >= 64 || r.Chunks+r.Unfinished+r.Damaged != read || r.All.Total != r.Chunks*4096 || r.Stopped != "interrupted" {
			t.Errorf("got %d blocks in %d chunks and %+v, after reading %d", r.All.Total, r.Chunks, r.Skipped, read)
		}
		if r, err := must(flawedSave().Plan()).Run(ctx, survey.Pace{Jobs: jobs}); r != nil || err != interrupted {
			t.Errorf("got %v and %v, want only the interruption", r, err)
		}
	}
}

func recordedSave(t testing.TB) count.Request {
	return count.Request{Workspace: workspace.New(workspace.Options{Vanilla: "none"}), Path: reference.Path(t, "recorded/save-26.2")}
}

// Recorded: the save is the game's, and a separate reader of region files, in Python, gave these counts.
func TestRecordedSave(t *testing.T) {
	request := recordedSave(t)
	r := run(t, request, 0)
	if r.Chunks != 497 || r.Unfinished != 140 || r.All.Total != 16_287_331 || r.All.ByBiome["minecraft:flower_forest"] != 1_165_373 {
		t.Errorf("got %d blocks in %d chunks, and skipped %+v", r.All.Total, r.Chunks, r.Skipped)
	}
	for ore, want := range map[string]int64{"diamond": 12178, "redstone": 17191, "iron": 37435, "gold": 12631, "lapis": 11599} {
		if got := r.Blocks["minecraft:"+ore+"_ore"].Total + r.Blocks["minecraft:deepslate_"+ore+"_ore"].Total; got != want {
			t.Errorf("%s: got %d, want %d", ore, got, want)
		}
	}
	request.Dimension, request.Biomes = "nether", []string{"nether_wastes"}
	if r := run(t, request, 0); r.All.Total != 616_899 {
		t.Errorf("got %d blocks in nether_wastes, want 616,899", r.All.Total)
	}
}

// BenchmarkSave counts the 497 finished chunks of the recorded overworld, on one core.
func BenchmarkSave(b *testing.B) {
	for _, blocks := range [][]string{nil, {"diamond_ore", "deepslate_diamond_ore"}} {
		b.Run(fmt.Sprint(len(blocks), "-named"), func(b *testing.B) {
			request := recordedSave(b)
			request.Blocks = blocks
			b.ReportAllocs()
			var chunks int64
			for b.Loop() {
				chunks += run(b, request, 1).Chunks
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(chunks), "µs/chunk")
		})
	}
}
