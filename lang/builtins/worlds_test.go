package builtins

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"hzsh/lang/interp"
	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
	"hzsh/worldgen/datapack"
)

func TestOpenLoadsTheSavesPacksOnce(t *testing.T) {
	save := filepath.Join(t.TempDir(), "save")
	pack := fstest.MapFS{"datapacks/lab/data/lab/worldgen/feature/nothing.json": {Data: []byte(`{"type": "no_op"}`)}}
	if err := errors.Join(os.CopyFS(save, os.DirFS(reference.Path(t, "recorded/save-26.2"))), os.CopyFS(save, pack)); err != nil {
		t.Fatal(err)
	}
	s := NewSession(Config{Args: []string{save}, Data: workspace.Options{Vanilla: "none"}})
	for _, step := range []struct {
		arguments string
		opens     bool
		packs     int
	}{
		{`datapacks=False`, true, 0},
		{`"lab:missing"`, false, 0},
		{``, true, 1},
		{`"nether"`, true, 1},
	} {
		_, err := s.Eval(t.Context(), interp.Script{Source: "worlds.open(args[0], " + step.arguments + ")"})
		registry, _ := s.workspace.Registry()
		packs := s.workspace.Options().Packs
		if (err == nil) != step.opens || len(packs) != step.packs || registry.Has(datapack.Features, "lab:nothing") != (step.packs > 0) {
			t.Errorf("%+v: got error %v and packs %q", step, err, packs)
		}
	}
}
