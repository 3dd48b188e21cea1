package builtins

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
	"hzsh/runtime/console"
	"hzsh/runtime/stats"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
)

var (
	sampleWorldParam = bind.Opt("world", "None", "the world, which is left as it is; by default the default world")
	startParam       = bind.Keyword("at", "None", "the origin within each chunk; by default its corner, or the ground in its middle for a bare feature")
)

var statsFunc = &bind.Func{
	Name: "stats", Returns: "statistics", Do: measure,
	Doc: "Runs features in many chunks, and returns what is left of them once the chunks have settled.\n\n" +
		`    stats("ore_diamond", worlds.preset("stone"), chunks=4096).all["per_chunk"]`,
	Params: []bind.Param{
		bind.Opt("what", "None", "a feature, a placed feature, an id, or a list of them; by default the features of the world's biomes").Completing(placeableHint),
		sampleWorldParam, bind.Opt("chunks", "1024", areaDoc),
		bind.Keyword("block", "None", "the only block or #tag to count, or a list of them").Completing(datapack.Blocks),
		bind.Keyword("profile", "False", "whether to time the features and count their reads"),
		startParam, budgetParam, jobsParam,
	},
}

func measure(c *bind.Call) (starlark.Value, error) {
	var o stats.Options
	var w worldValue
	var blocks []string
	features := listArg(&o.Task.Features, func(what *codec.Definition) func(starlark.Value) error { return placeableArg(c, what) })
	err := c.Unpack(features, &w, areaArg(&o.Area), listArg(&blocks, nameArg), &o.Profile, &o.Task.At, positiveArg(&o.Task.Budget), jobsArg(c, &o.Jobs))
	if err == nil && o.Task.Features != nil && len(o.Task.Features) == 0 {
		err = errors.New("got an empty list, want features, or None for those of the biomes")
	}
	if err == nil {
		err = w.orDefault(c)
	}
	if err == nil {
		o.Blocks, err = stats.BlockSet(w.Workspace(), blocks)
	}
	if err != nil {
		return nil, err
	}
	bar := console.NewProgress(sessionOf(c).config.Stderr, "chunks")
	defer bar.Clear()
	o.Progress = bar.Set
	report, err := stats.Measure(c.Context(), w.World, o)
	return statistics{report: report}, err
}

// orDefault makes w the session's default world, if it was left out.
func (w *worldValue) orDefault(c *bind.Call) (err error) {
	if w.World == nil {
		*w, err = sessionOf(c).defaultWorld()
	}
	return err
}

type statistics struct {
	bind.Opaque
	report *stats.Report
}

func (s statistics) Type() string                             { return "statistics" }
func (s statistics) AttrNames() []string                      { return statisticsClass.AttrNames() }
func (s statistics) Attr(name string) (starlark.Value, error) { return statisticsClass.Attr(s, name) }
func (s statistics) String() string                           { return s.Display(console.Screen{}) }

// Display implements bind.Displayer.
func (s statistics) Display(screen console.Screen) string {
	return strings.TrimSuffix(s.report.Render(screen), "\n")
}

var statisticsClass = &bind.Class[statistics]{
	Name: "statistics",
	Doc:  "What stats measured. It prints as tables and charts. Its attributes are those of the JSON of hzsh stats.",
	Attrs: []bind.Attr[statistics]{
		reportAttr("chunks", func(r *stats.Report) any { return r.Chunks },
			"The number of chunks."),
		reportAttr("all", func(r *stats.Report) any { return r.All },
			"A dict about all the blocks left: total, per_chunk, margin, exposed, by_y and by_biome."),
		reportAttr("blocks", func(r *stats.Report) any { return r.Blocks },
			"Such a dict for each block, by its id."),
		reportAttr("removed_by_settling", func(r *stats.Report) any { return r.Removed },
			"How many of each block were placed and did not last, by its id. The other counts leave them out."),
		reportAttr("features", func(r *stats.Report) any { return r.Features },
			"A dict for each feature: id, attempts, origins, placements, success_rate, mean_size, origins_by_y and more."),
		reportAttr("by_column", func(r *stats.Report) any { return r.ByColumn },
			"The blocks in each column of a chunk, by z and then x."),
		reportAttr("by_area", func(r *stats.Report) any { return r.ByArea },
			"The blocks per chunk in up to 16 by 16 parts of the area, by z and then x."),
	},
	Methods: []bind.Method[statistics]{{
		Name: "save", Doc: "Writes the charts, or the counts by height.", Do: statistics.save,
		Params: []bind.Param{bind.Arg("path", "a name that ends in .png or .csv")},
	}},
}

func reportAttr(name string, field func(*stats.Report) any, doc string) bind.Attr[statistics] {
	return bind.Attr[statistics]{Name: name, Doc: doc, Get: func(s statistics) (starlark.Value, error) {
		return reportData(reflect.ValueOf(field(s.report))), nil
	}}
}

func (s statistics) save(c *bind.Call) (starlark.Value, error) {
	var path string
	if err := c.Unpack(&path); err != nil {
		return nil, err
	}
	write := map[string]func(io.Writer) error{".png": s.report.WritePNG, ".csv": s.report.WriteCSV}[strings.ToLower(filepath.Ext(path))]
	if write == nil {
		return nil, fmt.Errorf("got %q, want a name that ends in .png or .csv", path)
	}
	return starlark.None, sessionOf(c).target(path, false).Write(write)
}

// reportData turns a report into dicts and lists. It is shaped as its JSON is,
// except that a height or a size is a number even as a key.
func reportData(v reflect.Value) starlark.Value {
	dict := new(starlark.Dict) // numbers and strings can be hashed, so SetKey cannot fail
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return starlark.None
		}
		return reportData(v.Elem())
	case reflect.String:
		return starlark.String(v.String())
	case reflect.Float64:
		return starlark.Float(v.Float())
	case reflect.Slice, reflect.Array:
		items := make([]starlark.Value, v.Len())
		for i := range items {
			items[i] = reportData(v.Index(i))
		}
		return starlark.NewList(items)
	case reflect.Map:
		for _, key := range slices.SortedFunc(slices.Values(v.MapKeys()), compareKeys) {
			_ = dict.SetKey(reportData(key), reportData(v.MapIndex(key)))
		}
		return dict
	case reflect.Struct:
		for field, value := range v.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
				_ = dict.SetKey(starlark.String(name), reportData(value))
			}
		}
		return dict
	}
	return bind.Int(v.Int())
}

func compareKeys(a, b reflect.Value) int {
	if a.CanInt() {
		return cmp.Compare(a.Int(), b.Int())
	}
	return cmp.Compare(a.String(), b.String())
}
