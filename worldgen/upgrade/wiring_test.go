package upgrade

import (
	"fmt"
	"strings"
	"testing"

	"hzsh/worldgen/jsontree"
)

// The expected JSON here is worked out from the written rules for each version.

const oldSmooth = `{type: interpolated, argument: ` + hills + `}`

func smooth(xz, y int) string {
	return fmt.Sprintf(`{type: interpolated, cell_size_xz: %d, cell_size_y: %d, input: %s}`, xz, y, hills)
}

func density(t *testing.T, id, text string) File { return fileOf(t, densityRegistry, id, 48, text) }

// vanillaFile is one of 26.3's own.
func vanillaFile(t *testing.T, registry, id, text string) File {
	file := fileOf(t, registry, id, Current, text)
	file.Vanilla = true
	return file
}

func settings(t *testing.T, id string, horizontal, vertical int, router string) File {
	return fileOf(t, settingsRegistry, id, 94, fmt.Sprintf(
		`{noise: {size_horizontal: %d, size_vertical: %d}, noise_router: {preliminary_surface_level: 0, %s}}`, horizontal, vertical, router))
}

func legacy(file File, format Format) File {
	file.Root = file.Root.Clone().Set("legacy_random_source", boolean(true))
	file.Format = format
	return file
}

// expectRouted compares one function of upgraded settings, less what the upgrade puts around it.
func expectRouted(t *testing.T, file File, stack Stack, key, want string) {
	t.Helper()
	root, _ := Apply(file, stack)
	got := root.Get("noise_router").Get(key)
	if key == "final_density" {
		got = got.Get("left")
	}
	if !jsontree.Equal(bare(got), bare(parse(t, want))) {
		t.Errorf("%s of %s:\n got %s\nwant %s", key, file.ID, bare(got).Compact(), parse(t, want).Compact())
	}
}

func TestCellsComeFromTheSettings(t *testing.T) {
	inner, outer := density(t, "lab:inner", oldSmooth), density(t, "lab:outer", `{type: abs, argument: "lab:inner"}`)
	wide := settings(t, "lab:wide", 2, 1, `final_density: "lab:outer"`)
	stack := layers{inner, outer, wide}
	expect(t, inner, stack, smooth(8, 4))
	expectRouted(t, wide, stack, "final_density", `"lab:outer"`)

	usual := settings(t, "lab:usual", 1, 2, `final_density: "lab:outer"`)
	stack = append(stack, usual)
	expect(t, inner, stack, smooth(4, 8))
	expect(t, outer, stack, `{type: abs, input: "lab:inner"}`)
	expectRouted(t, usual, stack, "final_density", `"lab:outer"`)
	expectRouted(t, wide, stack, "final_density", `"lab:outer_in_cells_8x4"`)

	copied, original := Copy("lab:outer_in_cells_8x4", stack)
	if want := parse(t, `{type: abs, input: `+smooth(8, 4)+`}`); original != "lab:outer" || !jsontree.Equal(bare(copied), bare(want)) {
		t.Errorf("got a copy %s of %s, want %s of lab:outer", copied.Compact(), original, want.Compact())
	}
	if got := copied.Get("input").Place; got != inner.Root.Place {
		t.Errorf("got a copy at %v, want the place of what it copies", got)
	}
}

func TestAHigherPackDoesNotRewireALowerOne(t *testing.T) {
	inner, wide := density(t, "lab:inner", oldSmooth), settings(t, "lab:wide", 2, 1, `final_density: "lab:inner"`)
	wide.Layer = 1
	expect(t, inner, layers{inner, wide}, smooth(4, 8))
	expectRouted(t, wide, layers{inner, wide}, "final_density", smooth(8, 4))
}

func TestInlineSettingsGiveCellsToo(t *testing.T) {
	inner := density(t, "lab:inner", oldSmooth)
	inline := string(settings(t, "lab:a", 4, 3, `final_density: "lab:inner"`).Root.Compact())
	expect(t, inner, layers{inner, fileOf(t, dimensionRegistry, "lab:a", 48, `{generator: {settings: `+inline+`}}`)}, smooth(16, 12))
}

func TestVanillasFunctionsAreCopiedNotChanged(t *testing.T) {
	older := density(t, "noodle", oldSmooth)
	older.Vanilla = true
	usual, wide := settings(t, "lab:usual", 1, 2, `final_density: noodle`), settings(t, "lab:wide", 2, 1, `final_density: noodle`)
	for _, noodle := range []File{older, vanillaFile(t, densityRegistry, "noodle", smooth(4, 8))} {
		expect(t, noodle, layers{noodle, wide}, smooth(4, 8))
		expectRouted(t, wide, layers{noodle, wide}, "final_density", smooth(8, 4))
		expectRouted(t, usual, layers{noodle, usual}, "final_density", `noodle`)
	}
	// A pack for 26.3 means the cells that it states.
	stated := fileOf(t, densityRegistry, "noodle", Current, smooth(4, 8))
	expectRouted(t, wide, layers{stated, wide}, "final_density", `noodle`)
}

func TestInterpolatedGoesWhereItPassedThrough(t *testing.T) {
	named := density(t, "lab:named", `{type: interpolated, argument: "lab:other"}`)
	file := settings(t, "lab:a", 1, 2, `erosion: `+oldSmooth+`, depth: "lab:named", final_density: {type: min,
		argument1: {type: interpolated, argument: `+oldSmooth+`}, argument2: {type: flat_cache, argument: `+oldSmooth+`}}`)
	stack := layers{named, file}
	expectRouted(t, file, stack, "erosion", hills)
	expectRouted(t, file, stack, "depth", `"lab:named"`)
	expect(t, named, stack, `{type: cache, input: "lab:other"}`)
	expectRouted(t, file, stack, "final_density", `{type: min, left: `+smooth(4, 8)+`, right: {type: cache, input: `+hills+`}}`)

	both := settings(t, "lab:a", 1, 2, `final_density: "lab:both", depth: "lab:both", preliminary_surface_level: "lab:both"`)
	stack = layers{density(t, "lab:both", oldSmooth), both}
	expectRouted(t, both, stack, "final_density", `"lab:both"`)
	expectRouted(t, both, stack, "depth", hills)
	expectRouted(t, both, stack, "chunk_surface_level", `{type: interpolated, cell_size_xz: 16, cell_size_y: 1, input: `+hills+`}`)
}

func TestSettingsOfTodayAreServedFirst(t *testing.T) {
	override, wide := density(t, "cheese", oldSmooth), settings(t, "lab:wide", 2, 1, `final_density: cheese`)
	stack := layers{
		vanillaFile(t, settingsRegistry, "overworld", `{noise_router: {chunk_surface_level: 0, final_density: final}}`),
		vanillaFile(t, densityRegistry, "final", `{type: interpolated, cell_size_xz: 4, cell_size_y: 8, input: cheese}`),
		override, wide,
	}
	expect(t, override, stack, hills)
	expectRouted(t, wide, stack, "final_density", smooth(8, 4))
}

func TestLegacyNoises(t *testing.T) {
	const climate = `temperature: {type: shifted_noise, noise: temperature, shift_x: shift_x}, vegetation: "lab:wet"`
	wet := density(t, "lab:wet", `{type: noise, noise: vegetation}`)
	modern := settings(t, "lab:modern", 1, 2, climate)
	olderShift := density(t, "shift_x", `{type: flat_cache, argument: {type: cache_2d, argument: {type: shift_a, argument: offset}}}`)
	olderShift.Vanilla = true
	for _, shift := range []File{olderShift, vanillaFile(t, densityRegistry, "shift_x", `{type: cache, input: {type: shift_a, noise: offset}}`)} {
		file := legacy(settings(t, "lab:a", 1, 2, climate), 94)
		stack := layers{shift, wet, file}
		expectRouted(t, file, stack, "temperature", `{type: noise, noise: "nether/temperature", shift_x: 0}`)
		expectRouted(t, file, stack, "vegetation", `"lab:wet"`)
		expect(t, wet, stack, `{type: noise, noise: "nether/vegetation"}`)
		expect(t, shift, stack, `{type: cache, input: {type: shift_a, noise: offset}}`)

		stack = append(stack, modern)
		expectRouted(t, file, stack, "vegetation", `{type: noise, noise: "nether/vegetation"}`)
		expect(t, wet, stack, `{type: noise, noise: vegetation}`)
		expectRouted(t, modern, stack, "temperature", `{type: noise, noise: temperature, shift_x: shift_x}`)

		since := legacy(modern, v26_1)
		expectRouted(t, since, layers{shift, since}, "temperature", `{type: noise, noise: temperature, shift_x: shift_x}`)
	}
}

func TestFlatCacheSeesYThroughIDs(t *testing.T) {
	flat := density(t, "lab:flat", `{type: flat_cache, argument: "lab:middle"}`)
	middle := density(t, "lab:middle", `{type: spline, spline: {coordinate: 0, points: [{value: {coordinate: "lab:last"}}]}}`)
	const plain, sliced = `{type: cache, input: "lab:middle"}`, `{type: cache, input: {type: slice, axis: y, coordinate: 0, input: "lab:middle"}}`
	for last, want := range map[string]string{
		hills:    plain,
		oldSlope: sliced,
		newSlope: sliced,
		`{type: flat_cache, argument: ` + oldSlope + `}`:              plain,
		`{type: shifted_noise, y_scale: 0, shift_x: {type: shift}}`:   sliced,
		`{type: shifted_noise, y_scale: 0, shift_x: {type: shift_a}}`: plain,
		`{type: "mod:warp"}`: sliced,
	} {
		expect(t, flat, layers{flat, middle, density(t, "lab:last", last)}, want)
	}
}

func TestLostBehaviourIsNotedWhereItShows(t *testing.T) {
	const (
		flat   = `{type: flat_cache, argument: ` + hills + `}`
		column = `{type: cache_2d, argument: ` + oldSlope + `}`
	)
	tests := []struct{ router, function, want string }{
		{`final_density: IT`, flat, "flat_cache"},
		{`final_density: {type: interpolated, argument: IT}`, flat, ""},
		{`erosion: IT`, flat, ""},
		{`vein_gap: IT`, flat, ""}, // there are no veins
		{`final_density: IT`, `{type: flat_cache, argument: 1}`, ""},
		{`final_density: IT`, `{type: abs, argument: continents}`, "flat_cache"},
		{`depth: IT`, column, "cache_2d"},
		{`depth: {type: flat_cache, argument: IT}`, column, ""},
		{`depth: IT`, `{type: cache_2d, argument: continents}`, ""},
	}
	check := func(file File, stack layers, want string) {
		t.Helper()
		_, notes := Apply(file, stack)
		if (len(notes) == 0) != (want == "") || len(notes) > 0 && !strings.HasPrefix(notes[0].Message, want) {
			t.Errorf("%s: got notes %v, want %q", file.Root.Compact(), notes, want)
		}
		file.Vanilla = true
		if _, notes := Apply(file, append(stack, file)); len(notes) > 0 {
			t.Errorf("%s: got notes %v on a file of vanilla's", file.Root.Compact(), notes)
		}
	}
	continents := vanillaFile(t, densityRegistry, "continents", `{type: cache, input: `+hills+`}`)
	for _, test := range tests {
		inline := settings(t, "lab:a", 1, 2, strings.Replace(test.router, "IT", test.function, 1))
		check(inline, layers{continents, inline}, test.want)
		named := density(t, "lab:it", test.function)
		check(named, layers{continents, named, settings(t, "lab:a", 1, 2, strings.Replace(test.router, "IT", `"lab:it"`, 1))}, test.want)
	}
	override := density(t, "depth", oldSmooth)
	today := vanillaFile(t, settingsRegistry, "overworld", `{noise_router: {chunk_surface_level: 0, final_density: depth, depth: depth}}`)
	check(override, layers{today, override}, "interpolated")
}

// surveyed makes its survey once, as a loader does.
type surveyed struct {
	layers
	byID   map[string]File
	survey *Survey
}

func newSurveyed(files layers) *surveyed {
	s := &surveyed{layers: files, byID: map[string]File{}}
	for _, file := range files {
		s.byID[file.Registry+file.ID] = file
	}
	s.survey = NewSurvey(s)
	return s
}

func (s *surveyed) Survey() *Survey { return s.survey }

func (s *surveyed) Original(registry, id string) (File, bool) {
	file, ok := s.byID[registry+id]
	return file, ok
}

func TestACopyTakesNoFilesID(t *testing.T) {
	wide := settings(t, "lab:wide", 2, 1, `final_density: "lab:outer"`)
	stack := layers{
		density(t, "lab:inner", oldSmooth), density(t, "lab:outer", `{type: abs, argument: "lab:inner"}`),
		density(t, "lab:outer_in_cells_8x4", `1`), settings(t, "lab:usual", 1, 2, `final_density: "lab:outer"`), wide,
	}
	expectRouted(t, wide, stack, "final_density", `"lab:outer_in_cells_8x4_2"`)
}

func TestAFunctionIsCopiedOnce(t *testing.T) {
	tests := []struct {
		name, link, last string
		length, copies   int
	}{
		{"doubling", `{type: add, argument1: NEXT, argument2: NEXT}`, oldSmooth, 60, 60},
		{"long", `{type: abs, argument: NEXT}`, oldSmooth, 20_000, 20_000},
		{"cycle", `{type: add, argument1: NEXT, argument2: ` + oldSmooth + `}`, `{type: abs, argument: "lab:0"}`, 3, 0},
	}
	for _, test := range tests {
		wide := settings(t, "lab:wide", 2, 1, `final_density: "lab:0"`)
		files := layers{wide, settings(t, "lab:usual", 1, 2, `final_density: "lab:0"`), density(t, fmt.Sprint("lab:", test.length), test.last)}
		for i := range test.length {
			files = append(files, density(t, fmt.Sprint("lab:", i), strings.ReplaceAll(test.link, "NEXT", fmt.Sprintf(`"lab:%d"`, i+1))))
		}
		stack := newSurveyed(files)
		root, notes := Apply(wide, stack)
		reached, cells := map[string]bool{}, 0
		for waiting := []*node{root}; len(waiting) > 0; waiting = waiting[1:] {
			for n := range waiting[0].All() {
				if copied, _ := Copy(n.Text, stack); copied != nil && !reached[n.Text] {
					reached[n.Text] = true
					waiting = append(waiting, copied)
				}
				if xz, _ := intOf(n.Get("cell_size_xz")); xz == 8 {
					cells++
				}
			}
		}
		if len(reached) != test.copies || len(notes) > 0 || (cells > 0) != (test.copies > 0) {
			t.Errorf("%s: got %d copies, %d with wide cells, and notes %v; want %d copies", test.name, len(reached), cells, notes, test.copies)
		}
	}
}
