package datapack

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"sync/atomic"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack/internal/archive"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/once"
	"hzsh/worldgen/upgrade"
)

const (
	metaFile      = "pack.mcmeta"
	maxFileSize   = 32 << 20 // the largest real files, dimensions that list thousands of biomes, have a few MiB
	maxValues     = 1 << 20
	maxTreeBytes  = 384 << 20
	bytesPerValue = 160
)

// A Pack is one layer of data: the game's own, or a data pack. Its fields are
// for reading only.
type Pack struct {
	Name       string         // its path, as the user gave it
	Vanilla    bool           // whether it is the game's own data
	Mod        bool           // whether it is the data of a mod, whose code may add to it
	Format     upgrade.Format // at which it is read
	Lowest     upgrade.Format // the lowest format that it declares
	WrittenFor upgrade.Format // Format, or less if its range only hopes to reach that far
	Inferred   bool           // it declares no format, so Format was worked out from its files
	Overlays   []string       // the overlay folders that apply at Format, lowest first
	Meta       *jsontree.Node // pack.mcmeta, or nil
	Errors     codec.Problems // why the game would refuse its pack.mcmeta; hzsh makes the best of it
	Warnings   codec.Problems // about its packaging and pack.mcmeta
	Undecided  *codec.Problem // names the overlays that are left off for want of a mod's code, or is nil
	InSave     bool           // it was found in a save, and not named by the user

	// These are of a mod.
	Manifests   []*mod.Manifest
	Release     string     // of the game that it is built for, if it says
	ReleaseFrom string     // the file that says so
	Duplicates  []Omission // the files of its Gradle project that lose to another of the same path

	files     *archive.Archive
	wrapper   *archive.Archive // that files was found in, which is files itself for a sound pack; may be nil
	layer     int              // its place in the stack, from 0
	forced    upgrade.Format   // the format that it was opened at, if it was given one
	declared  formatRange
	project   *project   // nil unless it is built from a Gradle project
	omitted   []Omission // the overlays and subprojects that are not read
	assumed   []string   // the words in the conditions of the overlays that were switched on by hand
	filter    filter
	index     []*File
	dataFiles once.Value[[]DataFile]
	treeBytes atomic.Int64
}

// Version names the release that the pack was written for.
func (p *Pack) Version() string { return cmp.Or(p.Release, p.WrittenFor.Version()) }

func (p *Pack) wrapped() bool { return p.wrapper != nil && p.wrapper != p.files }

// ReadFile returns the file at one of the Paths.
func (p *Pack) ReadFile(path string) ([]byte, error) { return p.files.Read(path, maxFileSize) }

// readJSON is ReadFile for a file that will be parsed and kept. It bounds what
// the trees of one pack may cost, since a small zip can hold a great many values.
func (p *Pack) readJSON(path string) ([]byte, error) {
	data, err := p.ReadFile(path)
	if err != nil {
		return nil, err
	}
	values := 1 // an upper bound, as each further value follows one of these marks
	for _, mark := range []byte(",;[{") {
		values += bytes.Count(data, []byte{mark})
	}
	if values > maxValues {
		return nil, fmt.Errorf("%s: holds more than the limit of %d JSON values", p.files.Describe(path), maxValues)
	}
	if p.treeBytes.Add(int64(len(data)+values*bytesPerValue)) > maxTreeBytes {
		return nil, fmt.Errorf("%s: the pack's JSON takes more than the limit of %d MiB in memory", p.Name, maxTreeBytes>>20)
	}
	return data, nil
}

// refuse and warn record problems, whose Resource is the pack's name.
func (p *Pack) refuse(problem *codec.Problem) {
	problem.Resource = p.Name
	p.Errors = append(p.Errors, problem)
}

func (p *Pack) warn(problem *codec.Problem) {
	problem.Resource = p.Name
	p.Warnings = append(p.Warnings, problem)
}

// misdeclares records a breach of the rules that came with min_format. The
// versions before them load the pack all the same.
func (p *Pack) misdeclares(problem *codec.Problem) {
	if !predatesMinors(p.Meta.Get("pack")) {
		p.refuse(problem)
		return
	}
	problem.Message += " (the game insists on this from 1.21.9 on)"
	p.warn(problem)
}

// inspect reads what the pack says of itself, and settles its format. A format other
// than zero overrides that. Of a mod's manifests it goes first by the wanted loader's.
func (p *Pack) inspect(format upgrade.Format, wanted mod.Loader) error {
	p.forced = format
	p.Mod = !p.Vanilla && (p.project != nil || isMod(p.files))
	if p.wrapped() && !p.Vanilla {
		p.warn(&codec.Problem{Code: IgnoredFolder, Message: "the pack is at " + p.files.Describe(".") + ", where the game does not look",
			Fix: "put " + metaFile + " at the top of the folder or zip"})
	}
	if unseen := unseenEntries(p.files); unseen != nil {
		p.warn(unseen)
	}
	if err := p.readMeta(); err != nil {
		return err
	}
	if p.Mod {
		if err := p.readManifests(wanted); err != nil {
			return err
		}
	}
	if err := p.findDeclared(); err != nil {
		return err
	}
	p.chooseFormat(p.declared)
	return nil
}

// findDeclared sets the formats that the pack is for, from the best source that it has.
func (p *Pack) findDeclared() error {
	declared, found := p.declaredRange()
	format := p.forced
	if format == 0 && p.Mod {
		ofMod, isKnown, err := p.modFormats(declared)
		if err != nil {
			return err
		} else if isKnown {
			declared, found = ofMod, true
		}
	}
	if format == 0 && !found {
		evidence, err := p.gatherEvidence()
		if err != nil {
			return err
		}
		format, p.Inferred = evidence.Format(), true
	}
	if format != 0 {
		declared = majors(int(format), int(format))
	}
	p.declared = declared
	return nil
}

// open indexes the files of a pack that has been inspected, with the overlays that apply.
func (p *Pack) open(env mod.Environment, decidedOverlays map[string]bool) error {
	p.checkLoader(env.Loader)
	lastOverlay := p.readOverlays(p.declared.top(), env, decidedOverlays)
	if p.declared.max.major > int(upgrade.Current) {
		if err := p.inferWrittenFor(lastOverlay); err != nil {
			return err
		}
	}
	p.readFilter()
	return p.buildIndex()
}

// readMeta parses pack.mcmeta as far as it can be.
func (p *Pack) readMeta() error {
	data, err := p.readJSON(metaFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	name := p.files.Describe(metaFile)
	if p.Meta, err = jsontree.Parse(name, data); err == nil {
		return nil
	}
	p.Meta, _ = jsontree.ParseLenient(name, data)
	if p.Mod && bytes.Contains(data, []byte("${")) {
		p.Meta, _ = jsontree.ParseLenient(name, mod.Blank(data)) // it is a template
		return nil
	}
	if declared, ok := rangeOf(p.Meta.Get("pack"), "supported_formats"); !ok || !upgrade.Format(declared.max.major).Lenient() {
		p.refuse(unreadable(p.Name, err))
	}
	return nil
}

// declaredRange returns the formats that pack.mcmeta declares, or else those of
// a game jar.
func (p *Pack) declaredRange() (formatRange, bool) {
	if p.Vanilla {
		if format, ok := p.jarFormat(); ok {
			return majors(format, format), true
		}
	}
	if p.Meta == nil {
		if !p.Vanilla && !p.Mod && !p.files.Has(metaFile) {
			p.warn(&codec.Problem{Code: codec.InvalidValue, Message: "there is no " + metaFile + ", so the game would not see this pack"})
		}
		return formatRange{}, false
	}
	section := p.Meta.Get("pack")
	if p.Mod { // loaders hold it to none of the rules
		declared, ok := rangeOf(section, "supported_formats")
		return declared, ok && declared.max.major >= int(p.oldestForManifests())
	}
	if !section.Is(jsontree.Object) {
		p.refuse(invalid(p.Meta, `got %s for "pack", want an object`, section.Describe()))
		return formatRange{}, false
	}
	if section.Get("description") == nil {
		p.refuse(invalid(section, `"description" is missing`))
	}
	if problem := validateFormats(section); problem != nil {
		p.misdeclares(problem)
	}
	return rangeOf(section, "supported_formats")
}

// jarFormat reads the data format from a jar's version.json.
func (p *Pack) jarFormat() (int, bool) {
	data, err := p.readJSON("version.json")
	if err != nil {
		return 0, false
	}
	root, _ := jsontree.Parse("version.json", data)
	versions := root.Get("pack_version")
	return wholeNumber(cmp.Or(versions.Get("data_major"), versions.Get("data"), versions))
}

// chooseFormat settles on the highest declared format that hzsh can read.
func (p *Pack) chooseFormat(declared formatRange) {
	lowest, highest := upgrade.Format(declared.min.major), upgrade.Format(declared.max.major)
	p.Format = min(max(highest, upgrade.Oldest), upgrade.Current)
	p.Lowest, p.WrittenFor = min(max(lowest, upgrade.Oldest), p.Format), p.Format
	if highest < upgrade.Oldest || lowest > upgrade.Current {
		p.warn(&codec.Problem{Code: codec.InvalidValue, Message: fmt.Sprintf("got format %d, want %d to %d; it is read as %d (%s)",
			min(highest, max(lowest, p.Format)), upgrade.Oldest, upgrade.Current, p.Format, p.Format.Version())})
	}
}
