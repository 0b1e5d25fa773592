package words

// Kinds is a set of things that a name may suggest.
type Kinds uint64

// What a name suggests of the text that it holds.
const (
	URL           Kinds = 1 << iota // a URL
	AboutURL                        // something to do with one
	URI                             // one by that name, as protocols have it
	DSN                             // a data source name
	Link                            // a URL that a reader will follow
	Server                          // where a server is, given that the text starts a request's URL
	ReturnAddress                   // a query value that is a URL
	Query                           // a whole query or form
	Encoded                         // text that is escaped, or needs no escaping
	Identifier                      // made by a machine
	Handle                          // chosen by a person, within a service's rules
	Slug                            // a handle that never has a byte to escape
	Bucket                          // a store's bucket, which an object's key follows
	Path                            // its slashes separate its parts
	File                            // a file's or an object's name
	Key                             // a key in a store
	Ref                             // a git ref
	Tag                             // a git tag, or a service's, which is mostly simple
	Commits                         // a segment that a commit follows
	Search                          // what a user searches for
	Prose                           // what a user writes
	Message                         // the same, though a path holds one only under a simple name
	Name                            // a name, of what is not said
	Member                          // the name of a user or a group
	Password
	Email
	Phone
	Opaque      // a client's own state, which must come back as it was
	Cursor      // a page's token, often standard base64
	Placeholder // nothing at all

	// What a name suggests of a function or a package.

	Logger
	LogPackage
	Validator
	Filler // it writes through its pointer arguments
	Finder // it looks for one string in another
	Signer
	Escaper
	TestSupport
)

// A position says where in a name a word counts.
type position uint8

const (
	asNoun   position = iota // it says what the name holds: "branch" in defaultBranch and in branchName
	anywhere                 // it is any of the name's words
	alone                    // it is the whole name, in any case
)

// table holds every word that the tool goes by.
var table = []struct {
	kind     Kinds
	position position
	words    string
}{
	{URL, asNoun, "url urls uri link href baseurl dsn"},
	{AboutURL, anywhere, "url uri endpoint"},
	{URI, anywhere, "uri"},
	{DSN, asNoun, "dsn"},
	{Link, asNoun, "link href location"},
	{Server, asNoun, "url uri baseurl base endpoint server host hostname domain site address addr root proxy"},
	{ReturnAddress, asNoun, "url uri link href"},
	{ReturnAddress, anywhere, "redirect callback next return returnto"},
	{ReturnAddress, alone, "to"},
	{Query, asNoun, "query rawquery qs params form body"},
	{Encoded, anywhere, "escaped encoded esc enc safe"},
	{Identifier, asNoun, "id ids uuid guid uid gid sid pid cid rid tid openid sha hash digest checksum slug number num version port ip region token commit"},
	{Handle, asNoun, "org organization organisation owner repo repository secret namespace ns bucket host hostname domain subdomain zone cluster " +
		"account tenant project workspace provider registry module image rev revision kind type format method action scope status " +
		"lang locale currency symbol code login handle alias ext extension duration start end offset limit size mode sort order level day"},
	{Slug, asNoun, "org organization organisation owner repo bucket"},
	{Bucket, asNoun, "bucket"},
	{Path, asNoun, "path paths filepath pathname dir directory folder subpath"},
	{File, alone, "filepath dirpath folderpath artifactpath remotepath"},
	{File, asNoun, "file filename filepath object"},
	{Key, asNoun, "key remote prefix"},
	{Ref, asNoun, "branch"},
	{Ref, alone, "ref refname gitref baseref headref"},
	{Tag, asNoun, "tag"},
	{Commits, alone, "commit commits statuses"},
	{Search, asNoun, "q query search term keyword keywords"},
	{Prose, asNoun, "title"},
	{Message, asNoun, "subject message description comment label emoji"},
	{Name, asNoun, "name"},
	{Member, asNoun, "username group groupname fullname"},
	{Member, alone, "username fullname displayname"},
	{Password, asNoun, "password"},
	{Email, asNoun, "email"},
	{Phone, anywhere, "phone"},
	{Opaque, asNoun, "state"},
	{Cursor, alone, "nexttoken continuationtoken"},
	{Placeholder, alone, "s v x p e str val value arg args part parts"},

	{Logger, alone, "print printf println log logf logln debug debugf debugln debugw debugcontext info infof infoln infow infocontext " +
		"warn warnf warnln warnw warncontext warning warningf error errorf errorln errorw errorcontext fatal fatalf fatalln fatalw " +
		"panic panicf panicln trace tracef traceln wrap wrapf msg msgf"},
	{LogPackage, alone, "log slog klog glog zerolog hclog syslog zap logrus logr logger logging errors testing attribute"},
	{Validator, anywhere, "valid validate sanitize sanitise slugify allowed parse"},
	{Filler, anywhere, "unmarshal decode scan bind read load parse execute fill"},
	{Finder, anywhere, "contains index has fold count"},
	{Escaper, anywhere, "escape encode urlencode"},
	{Signer, anywhere, "sign signature signing canonical"},
	{TestSupport, alone, "fake fakes mock mocks mockserver testserver testutil testutils testhelper simulator integration e2e"},
	{TestSupport, asNoun, "tests"},
}

// notForTests are the words that end as httptest does, by chance.
const notForTests = "attest contest latest protest pentest speedtest backtest loadtest"

// suffixes say how text is held and not what it is, as in titleStr.
const suffixes = "str string val value param arg text bytes"
