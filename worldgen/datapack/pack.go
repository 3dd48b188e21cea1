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

	files     *archive.Archive
	wrapper   *archive.Archive // that files was found in, which is files itself for a sound pack; may be nil
	layer     int              // its place in the stack, from 0
	forced    upgrade.Format   // the format that it was opened at, if it was given one
	filter    filter
	index     []*File
	treeBytes atomic.Int64
}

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

// open reads the pack's metadata and indexes its files. A format other than zero
// overrides the one that the pack declares.
func (p *Pack) open(format upgrade.Format) error {
	p.forced = format
	p.Mod = !p.Vanilla && (p.files.Has("META-INF") || p.files.Has("fabric.mod.json"))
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
	declared, ok := p.declaredRange()
	if format != 0 {
		declared, ok = majors(int(format), int(format)), true
	}
	if !ok {
		evidence, err := p.gatherEvidence()
		if err != nil {
			return err
		}
		inferred := int(evidence.Format())
		declared, p.Inferred = majors(inferred, inferred), true
	}
	p.chooseFormat(declared)
	lastOverlay := p.readOverlays(declared.top())
	if declared.max.major > int(upgrade.Current) {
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

// readOverlays finds the overlays that apply to the given versions of the game.
// It returns the latest format at which one of them starts.
func (p *Pack) readOverlays(game formatRange) (latest upgrade.Format) {
	entries := p.Meta.Get("overlays").Get("entries").Children()
	if p.Format > lastWithoutMinor {
		for _, problem := range validateOverlays(entries) {
			p.misdeclares(problem)
		}
	}
	for _, entry := range entries {
		directory := entry.Get("directory")
		formats, ok := rangeOf(entry, "formats")
		switch {
		case !directory.Is(jsontree.String) || !overlayName.MatchString(directory.Text):
			p.refuse(invalid(cmp.Or(directory, entry), `got %s for "directory", want the name of a folder in the pack`, directory.Describe()))
		case !ok:
			p.warn(problemAt(entry, IgnoredFolder, "overlay %q declares no formats, so it is skipped", directory.Text))
		case formats.meets(game):
			p.Overlays = append(p.Overlays, directory.Text)
			latest = max(latest, upgrade.Format(formats.min.major))
		}
	}
	return latest
}
