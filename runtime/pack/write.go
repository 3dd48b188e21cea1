package pack

import (
	"hzsh/runtime/output"
	"hzsh/runtime/workspace"
)

// A WriteReport says what was written, and how it must be loaded.
type WriteReport struct {
	Files     []string // under data, sorted
	LoadAfter []string // the loaded packs that it builds on, lowest first
	Outdated  []string // those of them that the game cannot load until they are upgraded
}

// Write puts the pack in a zip, if the path ends in .zip, or else in a folder. It
// first loads the pack on top of the workspace's, and writes nothing if the game
// would refuse it. Unless the target says to overwrite, it replaces only what an
// earlier Write of this namespace left there, and nobody has changed since.
func (b *Builder) Write(ws *workspace.Workspace, to output.Target) (WriteReport, error) {
	built, err := b.buildFor(ws, to.Path)
	if err != nil {
		return WriteReport{}, err
	}
	if !to.Overwrite {
		if err := b.checkReplaceable(ws.Host(), to, built.contents); err != nil {
			return WriteReport{}, err
		}
	}
	if isZip(to) {
		return built.report, to.WriteBytes(built.zipped)
	}
	return built.report, to.ReplaceIn([]string{metaFile, dataFolder}, func(add func(string, []byte) error) error {
		for _, c := range built.contents {
			if err := add(c.path, c.data); err != nil {
				return err
			}
		}
		return nil
	})
}

func isZip(to output.Target) bool { return to.Extension() == ".zip" }

// OnTopOf returns a workspace with the pack on top of those of ws, as Write would write it. It
// takes the place of any pack with the same namespace that was loaded in this way.
func (b *Builder) OnTopOf(ws *workspace.Workspace) (*workspace.Workspace, error) {
	built, err := b.build(ws)
	if err != nil {
		return nil, err
	}
	return workspace.New(built.loaded), nil
}
