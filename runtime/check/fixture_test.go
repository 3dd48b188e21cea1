package check

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
	"hzsh/worldgen/dated"
	"hzsh/worldgen/upgrade"
)

// Unless a test says otherwise, its expected values are specified: each mistake
// and each look-alike was written to have, or not to have, the fault named.

// A pack is files by path. A path with a colon is short for one under data/:
// "lab:worldgen/biome/heath" is data/lab/worldgen/biome/heath.json.
type pack map[string]string

const (
	thing = "lab:worldgen/placed_feature/thing"
	heath = "lab:worldgen/biome/heath"
	fen   = "lab:worldgen/biome/fen"
	yard  = "lab:dimension/yard"
	meta  = "pack.mcmeta"
)

func (p pack) with(pairs ...string) pack {
	p = maps.Clone(p)
	for pair := range slices.Chunk(pairs, 2) {
		p[pair[0]] = pair[1]
	}
	return p
}

// write puts the pack in a new folder. JSON may use ' for ".
func (p pack) write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	if _, ok := p[meta]; !ok {
		p = p.with(meta, `{'pack': {'description': '', 'min_format': 121, 'max_format': 121}}`)
	}
	for name, content := range p {
		if namespace, rest, short := strings.Cut(name, ":"); short {
			name = "data/" + namespace + "/" + rest + ".json"
		}
		name = filepath.Join(dir, name)
		content = strings.ReplaceAll(content, restOfBiome, p.restOfBiome())
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(strings.ReplaceAll(content, "'", `"`)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// The parts of which the tests' packs are made.
const (
	square  = `{'type': 'in_square'}`
	surface = `{'type': 'heightmap', 'heightmap': 'OCEAN_FLOOR'}`
	inBiome = `{'type': 'biome'}`
	poppy   = `{'type': 'simple_block', 'to_place': {'id': 'poppy'}}`
	moss    = `{'type': 'simple_block', 'to_place': {'id': 'moss_block'}}`
)

var underground = heights(`{'absolute': 0}`, `{'absolute': 40}`)

func count(n int) string  { return fmt.Sprintf(`{'type': 'count', 'count': %d}`, n) }
func rarity(n int) string { return fmt.Sprintf(`{'type': 'rarity_filter', 'chance': %d}`, n) }

func uniform(low, high int) string {
	return fmt.Sprintf(`{'type': 'uniform', 'min_inclusive': %d, 'max_inclusive': %d}`, low, high)
}

func offset(x, y, z string) string {
	return fmt.Sprintf(`{'type': 'offset', 'x': %s, 'y': %s, 'z': %s}`, x, y, z)
}

func spread(n int) string { return offset(uniform(-n, n), "0", uniform(-n, n)) }

func heights(low, high string) string {
	return fmt.Sprintf(`{'type': 'height_range', 'height': {'type': 'uniform', 'min_inclusive': %s, 'max_inclusive': %s}}`, low, high)
}

func filter(predicate string) string {
	return `{'type': 'block_predicate_filter', 'predicate': ` + predicate + `}`
}

func placed(feature string, modifiers ...string) string {
	return fmt.Sprintf(`{'feature': %s, 'placement': [%s]}`, feature, strings.Join(modifiers, ", "))
}

func all(features ...string) string {
	return `{'type': 'overlay', 'features': [` + strings.Join(features, ", ") + `]}`
}

func ore(size int, rock string) string {
	return fmt.Sprintf(`{'type': 'ore', 'size': %d, 'discard_chance_on_air_exposure': 0,
		'targets': [{'state': 'gold_ore', 'target': {'predicate_type': 'block_match', 'block': '%s'}}]}`, size, rock)
}

func tree(radius int, persistent bool) string {
	return fmt.Sprintf(`{'type': 'tree', 'trunk_provider': {'id': 'oak_log'}, 'below_trunk_provider': {'id': 'dirt'}, 'decorators': [],
		'foliage_provider': {'id': 'oak_leaves', 'properties': {'persistent': '%t'}}, 'minimum_size': {'type': 'two_layers_feature_size'},
		'trunk_placer': {'type': 'straight_trunk_placer', 'base_height': 6, 'height_rand_a': 0, 'height_rand_b': 0},
		'foliage_placer': {'type': 'blob_foliage_placer', 'radius': %d, 'offset': 0, 'height': 1}}`, persistent, radius)
}

// biomeOf lists a holder set in step 9.
func biomeOf(set string) string {
	return `{'has_precipitation': false, 'temperature': 0.7, 'downfall': 0.3, ` + restOfBiome + `,
		'features': [[], [], [], [], [], [], [], [], [], ` + set + `]}`
}

// restOfBiome stands for the other keys that a biome requires, which write puts in
// the form of the lowest version that the pack declares.
const restOfBiome = "REST_OF_BIOME"

var lowestFormat = regexp.MustCompile(`(?:min|pack)_format['"]: *\[?(\d+)`)

func (p pack) restOfBiome() string {
	format := int(upgrade.Current)
	if match := lowestFormat.FindStringSubmatch(p[meta]); match != nil {
		format, _ = strconv.Atoi(match[1])
	}
	carvers, colours := "[]", ""
	if upgrade.Format(format) < dated.V1_21_2 {
		carvers = "{}"
	}
	if upgrade.Format(format) < dated.V1_21_11 {
		colours = `, 'sky_color': 0, 'fog_color': 0, 'water_fog_color': 0`
	}
	return fmt.Sprintf(`'carvers': %s, 'spawners': {}, 'spawn_costs': {}, 'effects': {'water_color': 0%s}`, carvers, colours)
}

// listing is biomeOf for ids in the namespace lab.
func listing(names ...string) string {
	var ids []string
	for _, name := range names {
		ids = append(ids, "'lab:"+name+"'")
	}
	return biomeOf("[" + strings.Join(ids, ", ") + "]")
}

func dimensionOf(kind, settings, biomes string) string {
	return fmt.Sprintf(`{'type': '%s', 'generator': {'type': 'noise', 'settings': '%s', 'biome_source': {'type': 'checkerboard', 'biomes': [%s]}}}`,
		kind, settings, biomes)
}

// poolOf gives each element the weight 1.
func poolOf(elements ...string) string {
	var entries []string
	for _, element := range elements {
		entries = append(entries, `{'weight': 1, 'element': `+element+`}`)
	}
	return `{'fallback': 'empty', 'elements': [` + strings.Join(entries, ", ") + `]}`
}

func featurePiece(id string) string {
	return `{'element_type': 'feature_pool_element', 'projection': 'rigid', 'feature': '` + id + `'}`
}

var sound = placed(poppy, count(2), square, surface, inBiome)

// lab has a dimension of two biomes, of which heath lists the given placed feature.
func lab(feature string, modifiers ...string) pack {
	return pack{
		yard: dimensionOf("overworld", "overworld", "'lab:heath', 'lab:fen'"), heath: listing("thing"), fen: listing(),
		thing: placed(feature, modifiers...),
	}
}

func soundLab() pack { return lab("").with(thing, sound) }

func oldMeta(low, high int) string {
	return fmt.Sprintf(`{'pack': {'description': '', 'pack_format': %d, 'supported_formats': [%d, %d]}}`, low, low, high)
}

func mustRun(t testing.TB, request Request) Report {
	t.Helper()
	request.Data.Host = reference.Host
	report, err := request.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// A variant is some packs, and all the errors and warnings that they must get.
// Each is wanted as its severity, its code, and any text of its message or fix.
type variant struct {
	name  string
	packs []pack
	want  []string
}

func one(name string, p pack, want ...string) variant { return variant{name, []pack{p}, want} }

func testVariants(t *testing.T, vanilla string, variants ...variant) {
	t.Helper()
	testVariantsIgnoring(t, vanilla, nil, variants)
}

func testVariantsIgnoring(t *testing.T, vanilla string, ignore []string, variants []variant) {
	t.Helper()
	for _, v := range variants {
		t.Run(v.name, func(t *testing.T) {
			t.Parallel()
			request := Request{Data: workspace.Options{Vanilla: vanilla}, Ignore: ignore}
			for _, p := range v.packs {
				request.Data.Packs = append(request.Data.Packs, p.write(t))
			}
			expect(t, mustRun(t, request), v.want...)
		})
	}
}

// expect requires each wanted finding, and no other error or warning.
func expect(t *testing.T, report Report, want ...string) {
	t.Helper()
	left := slices.Clone(report.Findings)
	for _, text := range want {
		i := slices.IndexFunc(left, func(f Finding) bool { return matches(f, text) })
		if i < 0 {
			t.Errorf("got no finding like %q in\n%s", text, report.GitHub())
			return
		}
		left = slices.Delete(left, i, i+1)
	}
	for _, f := range left {
		if f.Severity != Note {
			t.Errorf("got the false alarm %s[%s] %s: %s", f.Severity, f.Code, f.File, f.Message)
		}
	}
}

// matches takes "severity code text | text".
func matches(f Finding, want string) bool {
	texts, ok := strings.CutPrefix(want+" ", fmt.Sprintf("%s %s ", f.Severity, f.Code))
	said := fmt.Sprintf("%s:%d %s %s %s %s", filepath.ToSlash(f.File), f.Line, f.Resource, f.Path, f.Message, f.Fix)
	return ok && !slices.ContainsFunc(strings.Split(texts, "|"), func(text string) bool { return !strings.Contains(said, strings.TrimSpace(text)) })
}
