package pipeline

import (
	"io"
	"iter"
	"net/http"
	"time"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/disk"
)

// Config describes a ranking. Every field is optional. Each means what the flag
// of the same name means for "showdown rank", and errors name it as that flag.
// A field with an identity tag must stay the same for a checkpoint to resume.
type Config struct {
	// Inputs are files, folders, archives, patterns, s3://BUCKET/KEY, kafka://HOST:PORT/TOPIC, or "-". With no
	// Inputs, Sources or Records, standard input is read.
	Inputs []string
	// Sources are read after the Inputs.
	Sources []Source
	// Records are read after the Sources, from one goroutine. An error among them ends the job, and is
	// returned as it is. Errors and rejects call them "records", and number them from 1.
	Records iter.Seq2[Record, error]
	// InputFormat names the format of all files and sources. The default follows each one's
	// extension, and is otherwise "text".
	InputFormat string `identity:"input-format"`
	// NameColumn, HandColumn and BoardColumn say where tables have those fields.
	NameColumn  string `identity:"name-column"`
	HandColumn  string `identity:"hand-column"`
	BoardColumn string `identity:"board-column"`
	// Encoding names the encoding of text with no byte-order mark. The default is UTF-8.
	Encoding string `identity:"encoding"`
	// Quotes says how CSV and TSV cells hold a quote: "doubled", "backslash", or
	// "none" if no cell is quoted. By default each cell's own text decides.
	Quotes string `identity:"quotes"`
	// Unnest names a list in nested input, and makes a record of each of its elements.
	Unnest string `identity:"unnest"`
	// Sheet names the worksheet to read, or is "*" for all visible ones. The default is the only one with a header.
	Sheet string `identity:"sheet"`

	// Kafka applies to all topics, in and out.
	Kafka Kafka
	// Follow reads topics, files and streams as they grow, until the context ends, and publishes
	// the Top rows after each Interval (2 seconds by default) in which they changed. A Sink is then
	// committed once for each of these boards. A time ago in Kafka.Since slides, and applies to files too.
	Follow   bool `identity:"follow"`
	Interval time.Duration
	// Keep is how many windows such a board holds. The default is 24.
	Keep int `identity:"keep"`
	// Listen is a HOST:PORT at which to serve it, with no login. Standard output then gets
	// no boards, unless a Format is named. Metrics, if not nil, is served there at /metrics.
	Listen  string
	Metrics http.Handler
	// AllowHost is the names, beside the loopback names, by which that server may be asked for.
	// With none, a server that is not on loopback answers to any name.
	AllowHost []string

	// Rules names the rule set. By default each deal of a hand history is judged by its own game. Other input
	// is holdem beside a history or Records, and otherwise suitless, without ignoring suits.
	// "auto" takes only histories, and has a rules column even if they are all of one game.
	Rules string `identity:"rules"`
	// Where is expressions that must all hold for a record to be kept.
	Where []string `identity:"where,quoted"`
	// AtLeast keeps only this hand and better: a category, or five ranks such as "AAAJJ".
	AtLeast string `identity:"at-least"`
	// Distinct keeps the best of the records that are equal in these columns. It costs
	// a sort, and halves the memory of each.
	Distinct []string `identity:"distinct,quoted"`
	// GroupBy makes one ranking for each value of some columns, with commas between.
	GroupBy string `identity:"group-by"`
	// Window makes one ranking for each span of time, such as "15m", "1d" or "1mo".
	Window string `identity:"window"`
	// TimeColumn has the time for Window. The default is time or timestamp, or else a message's own.
	TimeColumn string `identity:"time-column"`
	// TimeZone names the zone of windows, and of times that have none. The default is UTC.
	TimeZone string `identity:"time-zone"`
	// TimeFormat reads times that are ambiguous: "dmy", "mdy", "unix" or "unix-ms".
	TimeFormat string `identity:"time-format"`
	// TieBreak orders equal hands by these columns, each as COLUMN[:TYPE][:desc].
	TieBreak []string `identity:"tie-break,quoted"`
	// BestPerPlayer ranks each player once in a group, with their best hand. It sorts
	// twice, each time in half the memory.
	BestPerPlayer bool `identity:"best-per-player"`
	// PerBlock makes one ranking for each count-headed block.
	PerBlock bool `identity:"per-block"`
	// Ties numbers places: "competition" (the default), "dense" or "ordinal".
	Ties string `identity:"ties"`
	// Top keeps only the first rows of each ranking. The default, 0, keeps all.
	Top int64 `identity:"top"`
	// WithTies also keeps the rows tied with the last of the Top.
	WithTies bool `identity:"with-ties"`

	// All makes [Audit] list the deals that are ok too.
	All bool `identity:"all"`
	// By is the column that orders [Standings], where the default is "net", [League], where it is "points", or the rows of [Export] and [Results].
	By string `identity:"by"`
	// Aliases is a CSV file of alias,name, by which [Standings], [Results] and [League] join names.
	Aliases string
	// Having is expressions that must all hold for a player's totals in [Standings] or [League].
	Having []string `identity:"having,quoted"`
	// Points is the expression that scores an entry in a tournament. The default is a table's own
	// column points, and otherwise "10 * sqrt(entrants / finish)".
	Points string `identity:"points"`
	// Best makes [League] count only the points of each player's best few entries. The default, 0, counts all.
	Best int `identity:"best"`

	// Hands are the hands or ranges of one spot for [Equity], with its Board and its Dead cards.
	Hands       []string
	Board, Dead string
	// Game names the game of all spots. The default is a table's column game, and
	// otherwise "holdem", or "omaha" for four to six cards.
	Game string
	// Exact forbids sampling.
	Exact bool
	// SpotColumn has the names of a table's spots. The default is "spot".
	SpotColumn string

	// Output is a topic, or a file, which is replaced only by a whole ranking. With
	// no Output and no Sink, the ranking goes to standard output.
	Output string
	// Sink takes the ranking in place of Output.
	Sink Sink
	// Terminal means that a person reads the output there. The default Format for hand histories and for [Score] is then "table".
	Terminal bool
	// Format names the output's format. The default follows the extension of Output,
	// and is otherwise "names", "tsv" with Columns, GroupBy, Window or several games,
	// "table" for an audit, standings or equities, "tsv" for an export or scores, or "jsonl" for a topic.
	Format string `identity:"format"`
	// Title heads a page in the format "html", or at Listen.
	Title string
	// Columns of the output, each as COLUMN[:TYPE]. Each but place, category, class and description adds
	// its length to the memory that a record takes.
	Columns []string `identity:"columns"`
	// MessageKey is the columns that make the key of each message, if Output is a topic.
	MessageKey []string
	// NoFormulaGuard writes CSV and TSV cells as they are, even formulas.
	NoFormulaGuard bool `identity:"no-formula-guard"`

	// OnError is "fail" or "skip". The default is "fail", but with Follow it is "skip", which also sets aside the files that cannot be read.
	OnError string `identity:"on-error"`
	// MaxRejects, such as "100" or "0.5%", fails a job with more bad records than
	// that. It implies "skip". Without it, a job that has only bad records fails if
	// it would replace an Output or commit offsets.
	MaxRejects string
	// Rejects is a file that lists skipped records. It implies "skip".
	Rejects string `identity:"rejects"`

	// Checkpoint is a folder in which the job keeps its progress, so that the same
	// Config resumes it. It needs Inputs that are files or topics.
	Checkpoint string
	// Summary is a file that gets the [Summary] as JSON.
	Summary string

	// Memory bounds what the ranking adds to a small process, in bytes: 64 MiB or
	// more. The default is a quarter of the host's or the cgroup's memory.
	Memory int64
	// OwnsProcess lets the ranking set the Go runtime's memory limit and the pace
	// of its collector, which makes Memory a bound on a process that does nothing else.
	// A stopped job may then also leave a blocked call of its Sink behind.
	OwnsProcess bool
	// TmpDir is where runs spill. The default is the system's, preferring a disk.
	TmpDir string
	// Workers defaults to GOMAXPROCS, and is reduced to leave each about 12 MiB.
	Workers int

	// Driver is the connection to cmd/showdown-spark, which then runs the job as tasks: see [RunTask].
	// What they say is private to one release.
	Driver io.ReadWriter

	// Logger gets warnings and debugging detail. The zero value is silent.
	Logger zerolog.Logger
	// Progress is called from one goroutine at a time, several times a second and
	// at the end of each phase.
	Progress func(Progress)

	// For tests.
	fs     disk.FS
	resize func(*budget.Budget)
}
