package datapack

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"hzsh/worldgen/datapack/internal/archive"
)

// An Omission is something that came with a pack, and that Paths does not list.
type Omission struct {
	Name   string // as users know it
	Reason string
}

// Paths lists every file of the pack, in use or not, and then says what it left out.
func (p *Pack) Paths() (paths []string, omitted []Omission, err error) {
	keep := func(name string) bool {
		reason := ""
		switch base := path.Base(name); {
		case slices.Contains([]string{".git", ".hg", ".svn"}, base):
			reason = "it belongs to version control"
		case name == ".cache" && p.project != nil:
			reason = "it belongs to the mod's data generator"
		case archive.Litter(base):
			reason = "an operating system left it there"
		default:
			return true
		}
		omitted = append(omitted, Omission{p.Describe(name), reason})
		return false
	}
	if paths, err = p.files.Walk(".", keep); err != nil {
		return nil, nil, err
	}
	paths = slices.DeleteFunc(paths, func(name string) bool { return !keep(name) })
	for _, name := range p.files.Unseen() {
		omitted = append(omitted, Omission{p.Name + string(filepath.Separator) + name, "the game does not see an entry of that name"})
	}
	if n := p.files.Skipped(); n > 0 {
		omitted = append(omitted, Omission{p.Name, fmt.Sprintf("its classes and assets, %d in all, are no part of a data pack", n)})
	}
	outside, err := p.outside()
	return paths, append(omitted, outside...), err
}

// outside lists what lies beside the pack in the folder or zip that is wrapped around it.
func (p *Pack) outside() (omitted []Omission, err error) {
	if !p.wrapped() {
		return nil, nil
	}
	const separator = string(filepath.Separator)
	top := p.Describe(".") + separator
	leadsToPack := func(name string) bool { return strings.HasPrefix(top, p.wrapper.Describe(name)+separator) }
	note := func(name string) {
		if !leadsToPack(name) {
			omitted = append(omitted, Omission{p.wrapper.Describe(name), "it lies outside the pack"})
		}
	}
	files, err := p.wrapper.Walk(".", func(dir string) bool {
		note(dir)
		return leadsToPack(dir) && p.wrapper.Describe(dir)+separator != top
	})
	for _, name := range files {
		note(name)
	}
	return omitted, err
}

// Describe returns how to show one of the pack's paths to users. In a folder it is a real path.
func (p *Pack) Describe(path string) string { return p.files.Describe(path) }

// Litter reports whether a file's name is one that operating systems leave behind, such as .DS_Store.
func Litter(name string) bool { return archive.Litter(name) }
