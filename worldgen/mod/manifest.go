package mod

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// The paths of the manifests in a jar.
const (
	neoForgeManifest = "META-INF/neoforge.mods.toml"
	forgeManifest    = "META-INF/mods.toml"
	fabricManifest   = "fabric.mod.json"
	quiltManifest    = "quilt.mod.json"
)

// ManifestPaths lists where a jar may have a manifest. One jar may have several.
var ManifestPaths = []string{neoForgeManifest, forgeManifest, fabricManifest, quiltManifest}

// gameID is the id by which manifests depend on the game.
const gameID = "minecraft"

// A Manifest is what a mod says of itself to one loader.
type Manifest struct {
	Path     string // one of ManifestPaths
	Loader   Loader
	IDs      []string // of its mods
	Requires []string // the other mods, which are thus sure to be there

	// Game is the versions of the game that it accepts, or nil if it does not say
	// or RangeError says why that cannot be read.
	Game       Range
	RangeError error
}

// ParseManifest reads the manifest at one of the ManifestPaths. The name is how to
// show the file to users. After an error the result still has its Path and its Loader.
func ParseManifest(at, name string, data []byte) (*Manifest, error) {
	m := &Manifest{Path: at}
	switch at {
	case neoForgeManifest:
		m.Loader = NeoForge
	case forgeManifest:
		m.Loader = Forge
	case fabricManifest:
		m.Loader = Fabric
	case quiltManifest:
		m.Loader = Quilt
	}
	if path.Ext(at) == ".toml" {
		return m, m.readTOML(name, data)
	}
	root, err := jsontree.ParseLenient(name, data)
	switch {
	case err != nil:
		return m, err
	case m.Loader == Fabric:
		m.readFabric(root)
	default:
		m.readQuilt(root.Get("quilt_loader"))
	}
	return m, nil
}

type tomlManifest struct {
	Mods         []struct{ ModID string }
	Dependencies map[string][]tomlDependency
}

type tomlDependency struct {
	ModID        string
	VersionRange string
	Mandatory    *bool  // Forge's
	Type         string // NeoForge's
}

func (d tomlDependency) isRequired() bool {
	if d.Mandatory != nil {
		return *d.Mandatory
	}
	return d.Type == "" || strings.EqualFold(d.Type, "required")
}

// maxTOML and maxTOMLNesting keep the parser, which is recursive and slow on long
// dotted keys, quick. Real manifests have a few KiB.
const (
	maxTOML        = 64 << 10
	maxTOMLNesting = 1024 // dots and opening brackets in one line
)

func (m *Manifest) readTOML(name string, data []byte) error {
	var parsed tomlManifest
	meta, err := decodeTOML(name, data, &parsed)
	if err != nil {
		return err
	}
	for _, mod := range parsed.Mods {
		m.IDs = append(m.IDs, mod.ModID)
	}
	for _, owner := range ownersIn(meta) {
		for _, d := range parsed.Dependencies[owner] {
			if d.Type != "" && d.Mandatory == nil { // Forge would refuse it
				m.Loader = NeoForge
			}
			switch {
			case d.ModID == gameID:
				m.Game, m.RangeError = parseMavenRange(d.VersionRange)
			case d.isRequired():
				m.Requires = append(m.Requires, d.ModID)
			}
		}
	}
	if slices.Contains(m.Requires, NeoForge.ID()) {
		m.Loader = NeoForge
	}
	return nil
}

// ownersIn returns the keys of the table of dependencies, in the file's order.
func ownersIn(meta toml.MetaData) (owners []string) {
	for _, key := range meta.Keys() {
		if len(key) == 2 && key[0] == "dependencies" && !slices.Contains(owners, key[1]) {
			owners = append(owners, key[1])
		}
	}
	return owners
}

// decodeTOML gives a syntax error as a *jsontree.SyntaxError, which has its place.
func decodeTOML[T any](name string, data []byte, into *T) (toml.MetaData, error) {
	if len(data) > maxTOML {
		return toml.MetaData{}, fmt.Errorf("%s: got %d bytes, want at most %d KiB", name, len(data), maxTOML>>10)
	}
	for line := range bytes.Lines(data) {
		if bytes.Count(line, []byte("."))+bytes.Count(line, []byte("{")) > maxTOMLNesting {
			return toml.MetaData{}, fmt.Errorf("%s: a line has more than the limit of %d dots and braces", name, maxTOMLNesting)
		}
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	meta, err := toml.Decode(string(data), into)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		offset := min(max(syntax.Position.Start, 0), len(data))
		place := jsontree.Place{Source: &jsontree.Source{Name: name, Text: data}, Offset: offset}
		return meta, &jsontree.SyntaxError{Place: place, Message: syntax.Message}
	}
	if err != nil {
		return meta, fmt.Errorf("%s: %w", name, err)
	}
	return meta, nil
}

type rangeParser func(string) (Range, error)

func (m *Manifest) readFabric(root *jsontree.Node) {
	m.addID(root.Get("id"))
	for _, provided := range root.Get("provides").Children() {
		m.addID(provided)
	}
	depends := root.Get("depends")
	if depends == nil {
		return
	}
	for _, d := range depends.Members {
		if d.Key == gameID {
			m.Game, m.RangeError = readRanges(parseFabricRange, d.Value)
		} else {
			m.Requires = append(m.Requires, d.Key)
		}
	}
}

func (m *Manifest) addID(n *jsontree.Node) {
	if n.Is(jsontree.String) {
		m.IDs = append(m.IDs, n.Text)
	}
}

func (m *Manifest) readQuilt(section *jsontree.Node) {
	m.addID(section.Get("id"))
	// A nested list means any one of its entries, so none of those is sure to be there.
	for _, d := range section.Get("depends").Children() {
		id, optional := cmp.Or(d.Get("id"), d), d.Get("optional")
		switch {
		case !id.Is(jsontree.String):
		case id.Text == gameID && d.Get("versions") != nil:
			m.Game, m.RangeError = readRanges(parseQuiltRange, d.Get("versions"))
		case optional == nil || optional.Text != "true":
			m.Requires = append(m.Requires, id.Text[strings.LastIndexByte(id.Text, ':')+1:]) // less a Maven group
		}
	}
}

// readRanges reads a string, a list of which any may hold, {"any": [...]} or {"all": [...]}.
func readRanges(parse rangeParser, n *jsontree.Node) (Range, error) {
	if n.Is(jsontree.String) {
		return parse(n.Text)
	}
	list := cmp.Or(n.Get("all"), n.Get("any"), n)
	if !list.Is(jsontree.Array) {
		return nil, fmt.Errorf("got %s, want a range of versions or a list of them", n.Describe())
	}
	var ranges []Range
	for _, item := range list.Items {
		r, err := readRanges(parse, item)
		if err != nil {
			return nil, err
		}
		ranges = append(ranges, r)
	}
	if n.Get("all") != nil {
		return allOf(ranges), nil
	}
	return anyOf(ranges), nil
}

// mustVersion is for a version that hzsh itself names.
func mustVersion(text string) Version {
	v, err := ParseVersion(text)
	if err != nil {
		panic(err)
	}
	return v
}

// LoaderAt returns the loader whose rules the mod follows in the game of a format.
// NeoForge for 1.20.1 is Forge in all but name.
func (m *Manifest) LoaderAt(format upgrade.Format) Loader {
	if m.Path == forgeManifest && format == upgrade.Oldest {
		return Forge
	}
	return m.Loader
}
