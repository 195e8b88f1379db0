package saltfn

import (
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/python/convert"
	"github.com/saltrender/saltrender/internal/python/value"
)

func testFunctions() []function {
	return []function{
		{name: "test.ping", run: constant(value.Bool(true))},
		{name: "test.true", run: constant(value.Bool(true))},
		{name: "test.false", run: constant(value.Bool(false))},
		{name: "test.echo", params: value.Params{"text"}, run: testEcho},
		{name: "test.version", run: testVersion},
		{name: "test.arg", params: value.Params{"*", "**"}, run: testArg},
		{name: "test.exception", params: value.Params{"message?"}, run: testException},
		{name: "test.raise_exception", params: value.Params{"name", "*", "**"}, run: testRaiseException},
	}
}

func testEcho(_ *Minion, args value.Args) (value.Value, error) { return args.At(0), nil }

func testVersion(m *Minion, _ value.Args) (value.Value, error) {
	return m.literal(m.Runtime.Release.Salt), nil
}

func testArg(m *Minion, args value.Args) (value.Value, error) {
	rt := m.Runtime
	keywords, both := rt.NewDict(value.Plain), rt.NewDict(value.Plain)
	for _, keyword := range args.Keywords {
		keywords.Set(rt.Native(keyword.Name), keyword.Value)
	}
	both.Set(m.literal("args"), value.NewTuple(slices.Clone(args.Positional)...))
	both.Set(m.literal("kwargs"), keywords)
	return both, nil
}

func testException(m *Minion, args value.Args) (value.Value, error) {
	message, err := m.Runtime.PyStr(args.Or(0, value.Str("Test Exception")))
	if err != nil {
		return nil, err
	}
	return nil, value.SaltError.New("%s", message)
}

// The classes that test.raise_exception raises. For any other name, AttributeError among them, it returns False.
const (
	pythonExceptions = `ArithmeticError AssertionError BlockingIOError BrokenPipeError BufferError BytesWarning
		ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError ConnectionResetError
		DeprecationWarning EOFError EncodingWarning EnvironmentError Exception FileExistsError FileNotFoundError
		FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning IndentationError IndexError
		InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError
		NotADirectoryError NotImplementedError OSError OverflowError PendingDeprecationWarning PermissionError
		ProcessLookupError RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration
		StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError TypeError UnboundLocalError
		UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning UserWarning ValueError
		Warning ZeroDivisionError`
	saltExceptions = `ArgumentValueError AuthenticationError AuthorizationError CheckError CodePageError
		CommandExecutionError CommandNotFoundError EauthAuthenticationError FileLockError FileserverConfigError GitLockError
		GitRemoteError InvalidConfigError InvalidEntityError InvalidKeyError LoaderError LoggingRuntimeError MasterExit
		MinionError MissingSmb NotImplemented NxosCliError NxosClientError NxosError NxosRequestNotSupported PkgParseError
		PublishError SaltCacheError SaltClientError SaltClientTimeout SaltCloudConfigError SaltCloudException
		SaltCloudExecutionFailure SaltCloudExecutionTimeout SaltCloudNotFound SaltCloudPasswordError SaltCloudSystemExit
		SaltConfigurationError SaltDaemonNotRunning SaltDeserializationError SaltException SaltInvocationError
		SaltMasterError SaltMasterUnresolvableError SaltNoMinionsFound SaltRenderError SaltReqTimeoutError SaltRunnerError
		SaltSyndicMasterError SaltSystemExit SaltWheelError TemplateError TimedProcTimeoutError TimeoutError
		TokenAuthenticationError VMwareApiError VMwareConnectionError VMwareFileNotFoundError VMwareMultipleObjectsError
		VMwareNotFoundError VMwareObjectExistsError VMwareObjectNotFoundError VMwareObjectRetrievalError VMwarePowerOnError
		VMwareRuntimeError VMwareSaltError VMwareSystemError VMwareVmCreationError VMwareVmRegisterError`
)

func testRaiseException(m *Minion, args value.Args) (value.Value, error) {
	name, err := convert.Text(args.At(0), "the name of an exception")
	known := pythonExceptions
	class, isSalts := strings.CutPrefix(name, "salt.exceptions.")
	if isSalts {
		known = saltExceptions
	}
	if err != nil || !slices.Contains(strings.Fields(known), class) {
		return value.Bool(false), nil
	}
	message, err := m.Runtime.PyStr(args.Or(1, value.Str("raised by the template")))
	if err != nil {
		return nil, err
	}
	return nil, value.SaltError.New("%s: %s", class, message)
}
