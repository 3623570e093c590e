//go:build unix

package main

import "fmt"

func shell(name, script string) program {
	return program{name: name, command: []string{"bash", "-eo", "pipefail", "-c", script}}
}

func (b *bench) rank(name string, args ...string) program {
	return program{name: name, command: append([]string{b.showdown, "rank", "-o", outputName}, args...)}
}

func (b *bench) duckDB(settings, input string) program {
	return program{name: "DuckDB", peer: true, command: []string{b.duckdb, "-c", settings + fmt.Sprintf(`
		COPY (SELECT name
		FROM read_csv('%s', delim=' ', skip=1, header=false, auto_detect=false, quote='',
		              columns={name:'VARCHAR', hand:'VARCHAR'})
		JOIN read_csv('classes.tsv', delim='\t', header=false, auto_detect=false,
		              columns={hand:'VARCHAR', class:'USMALLINT'}) USING (hand)
		ORDER BY class, name) TO 'out' (HEADER false, QUOTE '')`, input)}}
}

// duckDBPlaces counts places by class, which spares it a window over all rows.
func (b *bench) duckDBPlaces(scored string) program {
	return program{name: "DuckDB, scored input", peer: true, command: []string{b.duckdb, "-c", fmt.Sprintf(`
		COPY (WITH hands AS MATERIALIZED (FROM read_csv('%s', header=false, auto_detect=false, quote='',
		           columns={name:'VARCHAR', hand:'VARCHAR', board:'VARCHAR', category:'VARCHAR', class:'USMALLINT'})),
		      places AS (SELECT class, (sum(count(*)) OVER (ORDER BY class) - count(*) + 1)::BIGINT AS place FROM hands GROUP BY class)
		SELECT place, name, hand, board, category, class FROM hands JOIN places USING (class)
		ORDER BY class, name, hand, board) TO 'out' (HEADER true)`, scored)}}
}

// clickHouse gets tabs, since it parses spaces on one thread only.
func (b *bench) clickHouse(tabbed string) program {
	return program{name: "ClickHouse", peer: true, command: []string{b.python, "-c", fmt.Sprintf(`import chdb; chdb.query("""
		SELECT name FROM file('%s', TSVRaw, 'name String, hand String') AS hands
		JOIN file('classes.tsv', TSVRaw, 'hand String, class UInt16') AS classes USING hand
		ORDER BY class, name INTO OUTFILE 'out' FORMAT TSVRaw""")`, tabbed)}}
}

func (b *bench) polars(input string) program {
	return program{name: "Polars", peer: true, command: []string{b.python, "-c", fmt.Sprintf(`import polars as pl
hands = pl.scan_csv('%s', separator=' ', skip_lines=1, has_header=False, quote_char=None, schema={'name': pl.String, 'hand': pl.String})
classes = pl.scan_csv('classes.tsv', separator='\t', has_header=False, schema={'hand': pl.String, 'class': pl.UInt16})
hands.join(classes, on='hand').sort('class', 'name').select('name').sink_csv('out', include_header=False)`, input)}}
}

func gnuSort(scored string) program {
	p := shell("GNU sort, scored input", "LC_ALL=C sort -S 4G "+scored+" | cut -c 6- >out")
	p.peer = true
	return p
}
