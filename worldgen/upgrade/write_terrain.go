package upgrade

func (w *writer) downgradeTerrain() {}

func (w *writer) undoNoise(s site) {}
