"""Lay text out: tables and bars for a script's report."""

def table(rows, header = None):
    """Returns rows as lines of aligned columns.

    A column of numbers is aligned to the right, and floats get two decimals.
    Short rows are filled with blanks. header, if given, names the columns.
    """
    rows = [list(row) for row in rows]
    lines = ([list(header)] if header else []) + rows
    columns = []
    for i in range(max([len(line) for line in lines] + [0])):
        numeric = all([type(row[i]) in ("int", "float") for row in rows if i < len(row)])
        cells = [_cell(line[i]) if i < len(line) else "" for line in lines]
        spec = (">" if numeric else "<") + str(max([len(list(cell.codepoints())) for cell in cells]))
        columns.append([format(cell, spec) for cell in cells])
    return "\n".join(["  ".join(cells).rstrip() for cells in zip(*columns)])

def bar(value, most, width = 40):
    """Returns a bar of # signs that is width long when value reaches most."""
    if most <= 0:
        return ""
    return "#" * round(width * min(max(value, 0), most) / most)

def _cell(value):
    return format(value, ".2f") if type(value) == "float" else str(value)
