package upgrade

import (
	"encoding/json"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
)

// The game's own reports say which releases have each id.
func TestArrivalsAreTheGames(t *testing.T) {
	for key, text := range reference.JSON[map[string]json.RawMessage](t, "vanilla/ids_by_version.json") {
		source, folder, _ := strings.Cut(key, ":")
		if source != "data" && folder != blockRegistry {
			continue
		}
		var bySpan map[string][]string
		if err := json.Unmarshal(text, &bySpan); err != nil {
			t.Fatal(err)
		}
		registry := strings.Replace(folder, "configured_", "", 1)
		want := map[string]string{}
		for _, name := range currentNames(t, registry) {
			want[name] = Current.Version()
		}
		for span, names := range bySpan {
			for _, name := range names {
				want[name], _, _ = strings.Cut(span, "..")
			}
		}
		for name, version := range want {
			if got := max(Arrival(registry, name), Oldest).Version(); got != version {
				t.Errorf("%s %s: got %s, want %s", registry, name, got, version)
			}
		}
		for name := range arrivalOf()[registry] {
			if want[name] == "" {
				t.Errorf("%s %s: got it in the table, but the game never had it", registry, name)
			}
		}
	}
}

func currentNames(t *testing.T, registry string) (names []string) {
	if registry == blockRegistry {
		for _, name := range block.Names() {
			names = append(names, shorten(name))
		}
		return names
	}
	files := os.DirFS(reference.Path(t, "vanilla/26.3/data/minecraft/"+registry))
	err := fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(path, ".json"); ok {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestExpandBraces(t *testing.T) {
	if got, want := expandBraces("{,a_}b{c,d}"), []string{"bc", "bd", "a_bc", "a_bd"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
