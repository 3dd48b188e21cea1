package mod

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

const forgeText = `modLoader = "javafml"
[[mods]]
modId = "lab"
[[dependencies.lab]]
modId = "forge"
mandatory = true
versionRange = "[47,)"
[[dependencies.lab]]
modId = "minecraft"
mandatory = true
versionRange = "[1.20.1,1.20.2)"
[[dependencies.lab]]
modId = "jei"
mandatory = false
`

var manifests = []struct{ path, text, want string }{
	{forgeManifest, forgeText, "Forge [lab] [forge] 1.20.1"},
	{forgeManifest, "\ufeff" + strings.ReplaceAll(forgeText, "\n", "\r\n"), "Forge [lab] [forge] 1.20.1"},
	{forgeManifest, `mods = [{modId = 'a'}, {modId = 'b'}]
		dependencies.a = [{modId = 'neoforge'}, {modId = 'x', type = 'optional'}, {modId = 'minecraft', versionRange = '[1.20.4]'}]`,
		"NeoForge [a b] [neoforge] 1.20.4"},
	{neoForgeManifest, "[[mods]]\nmodId = 'lab'", "NeoForge [lab] [] "},
	{fabricManifest, `{"id": "lab", "provides": ["old"], "depends": {"create": "*", "minecraft": ["1.21", "~26.1"]}}`,
		"Fabric [lab old] [create] 1.21 26.1..26.1.2"},
	{quiltManifest, `{"quilt_loader": {"id": "lab", "depends": ["org.x:base", {"id": "emi", "optional": true}, ["p", "q"],
		{"id": "minecraft", "versions": {"all": [">=1.20.1", {"any": ["<1.20.3", "=1.21"]}]}}]}}`,
		"Quilt [lab] [base] 1.20.1..1.20.2 1.21"},
}

func describe(m *Manifest) string {
	game := ""
	if m.Game != nil {
		game = held(m.Game)
	}
	return fmt.Sprint(m.Loader, " ", m.IDs, m.Requires, " ", game)
}

func TestManifests(t *testing.T) {
	for _, c := range manifests {
		m, err := ParseManifest(c.path, c.path, []byte(c.text))
		if got := describe(m); err != nil || got != c.want {
			t.Errorf("got %q, %v; want %q", got, err, c.want)
		}
		if m.Game == nil {
			continue
		}
		m, err = ParseManifest(c.path, c.path, m.Retarget([]byte(c.text), "26.3"))
		if err != nil || held(m.Game) != "26.3" {
			t.Errorf("got %q, %v after retargeting %q, want 26.3 alone", describe(m), err, c.want)
		}
	}
}

func TestRetargetingChangesOnlyTheGamesRange(t *testing.T) {
	for path, text := range map[string]string{
		forgeManifest: "version='${file.jarVersion}'\n[[dependencies.${id}]]\nmodId='lib'\nversionRange='[1.21]'\n" +
			"[[dependencies.${id}]] # the game\nversionRange = GAME\nmodId='minecraft'\n",
		fabricManifest: "{\n  \"depends\": {\n    \"lib\": \"[1.21]\",\n    \"minecraft\": GAME\n  }\n}\n",
	} {
		m := &Manifest{Path: path}
		got := string(m.Retarget([]byte(strings.Replace(text, "GAME", `"[1.21]"`, 1)), "26.3"))
		if got != strings.Replace(text, "GAME", `"[26.3]"`, 1) && got != strings.Replace(text, "GAME", `"~26.3"`, 1) {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestBadManifests(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{forgeManifest, "[[mods]]\nmodId = lab", "mods.toml:2:9"},
		{forgeManifest, "mods = 3", "mods.toml: "},
		{forgeManifest, "a" + strings.Repeat(".a", 2000) + " = 1", "limit"},
		{forgeManifest, strings.Repeat("#", maxTOML+1), "at most 64 KiB"},
		{fabricManifest, `{"id": `, "fabric.mod.json:1:"},
	} {
		if _, err := ParseManifest(c.path, c.path, []byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got the error %v, want one with %q", err, c.want)
		}
	}
	m, err := ParseManifest(fabricManifest, "", []byte(`{"id": "lab", "depends": {"minecraft": ">=1.21.x"}}`))
	if err != nil || m.RangeError == nil || m.Releases() != nil {
		t.Errorf("got %v and %v, want only the range to be refused", err, m.RangeError)
	}
}

func TestProperties(t *testing.T) {
	p := Properties{"mod_id": "old", "kept": "1"}
	p.Read([]byte("\ufeffmod_id = lab\r\n# no=1\rrange=[1.21,\\\r\n   1.22)\r\nminecraft_version: 1.21.1\r\nname=A \"b\"\r\n"))
	want := Properties{"mod_id": "lab", "kept": "1", "range": "[1.21,1.22)", "minecraft_version": "1.21.1", "name": `A "b"`}
	if !maps.Equal(p, want) || p.GameVersion() != "1.21.1" {
		t.Errorf("got %q, want %q", p, want)
	}
	got := string(p.Fill([]byte(`[[d.${mod_id}]] "$range" "${file.jarVersion}" "${name}" $5 $free`)))
	if want := `[[d.lab]] "[1.21,1.22)" "${file.jarVersion}" "${name}" $5 $free`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzManifest(f *testing.F) {
	for _, c := range manifests {
		f.Add([]byte(c.text), []byte("mod_id=lab"))
	}
	f.Add([]byte("[[dependencies.${mod_id}]]\nmodId='minecraft'\nversionRange='$r'"), []byte("r=[1.21,\\\n)"))
	f.Fuzz(func(t *testing.T, template, settings []byte) {
		p := Properties{}
		p.ReadCatalog(settings)
		p.Read(settings)
		data := Blank(p.Fill(template))
		for _, path := range ManifestPaths {
			m, err := ParseManifest(path, path, data)
			if m.Loader == NoLoader || m.Game != nil && m.RangeError != nil {
				t.Fatalf("%s: got %+v", path, m)
			}
			if err != nil && !strings.HasPrefix(err.Error(), path) {
				t.Errorf("got the error %q, want one that names the file", err)
			}
			for _, release := range m.Releases() {
				if !m.Game(mustVersion(release.Name)) {
					t.Errorf("got %s, which is outside the range", release.Name)
				}
			}
			m.PredatesReleases()
			m.Retarget(template, "26.3")
		}
	})
}
