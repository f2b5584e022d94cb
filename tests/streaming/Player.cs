using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using Bolide;

// A client whose sensor sees the whole level. It notes each request and each failure.
sealed class Player : IDownloadTransport, IDisposable
{
    public readonly Field Field;
    public readonly FieldStream Stream;
    public readonly SectorDownloader Downloader;
    public readonly List<Uri> Asked = new List<Uri>();
    public readonly Dictionary<Sector, string> Problems = new Dictionary<Sector, string>();
    public readonly List<string> ManifestProblems = new List<string>();
    // Answers a request in place of the server, unless it gives null.
    public Func<string, IDownload> Intercept = name => null;
    public Action AfterFrame = () => { };

    readonly HttpTransport http = new HttpTransport(useProxy: false);
    readonly Sensor[] ship = { new Sensor(default, 2900) };
    readonly StreamEvent[] events = new StreamEvent[4096];

    public Player(Uri folder, string cache = null) : this(transport => new SectorDownloader(folder, transport), cache) { }

    public Player(FileAddress addressOf) : this(transport => new SectorDownloader(addressOf, transport), null) { }

    Player(Func<IDownloadTransport, SectorDownloader> make, string cache)
    {
        Field = Field.Load(World.Level, new FieldOptions { RemoteChanges = true, CacheFolder = cache });
        (Stream, Downloader) = (new FieldStream(Field), make(this));
        Downloader.Failed += (sector, problem) => Problems[sector] = problem;
        Downloader.ManifestFailed += ManifestProblems.Add;
        do Stream.Update(Field, ship, events);
        while (Stream.Unfinished);
    }

    public IDownload Start(Uri address, bool fresh)
    {
        Asked.Add(address);
        return Intercept(NameIn(address)) ?? http.Start(address, fresh);
    }

    static string NameIn(Uri address) => Path.GetFileName(address.AbsolutePath);

    public int TimesAsked(string name) => Asked.Count(address => NameIn(address) == name);

    public string[] SectorsAsked => Asked.Select(NameIn).Where(name => name != Field.ManifestFileName).OrderBy(name => name, StringComparer.Ordinal).ToArray();

    public string Report => string.Join("; ", ManifestProblems.Take(3).Concat(Problems.Take(5).Select(pair => pair.ToString())));

    public bool HasNoProblem => Problems.Count == 0 && ManifestProblems.Count == 0;

    public void Frame()
    {
        Downloader.Update(Field, Stream);
        Stream.Update(Field, ship, events);
        AfterFrame();
    }

    public void RunUntil(Func<bool> done, [CallerLineNumber] int line = 0)
    {
        for (var clock = Stopwatch.StartNew(); !done(); Thread.Sleep(1))
        {
            Assert.That(clock.Elapsed.TotalSeconds < 60, Report, line);
            Frame();
        }
    }

    static Rock[] Rocks(Field field)
    {
        var rocks = new ResultList<Rock>();
        field.RocksInRect(World.Area, rocks);
        return rocks.Items.ToArray().OrderBy(rock => (rock.Id.High, rock.Id.Low)).ToArray();
    }

    // Pending rocks have a flag, so they never match.
    public void CatchUp(World world, [CallerLineNumber] int line = 0)
    {
        Rock[] truth = Rocks(world.Field);
        Assert.That(truth.Length > 200);
        RunUntil(() => Downloader.IsIdle && Rocks(Field).SequenceEqual(truth), line);
    }

    public bool IsPending(Sector sector)
    {
        var rocks = new ResultList<Rock>();
        Field.RocksInSector(sector, rocks);
        return rocks.Items.ToArray().All(rock => (rock.Flags & RockFlags.Pending) != 0);
    }

    public bool KnowsNothing => Rocks(Field).All(rock => (rock.Flags & RockFlags.Pending) != 0) && !Downloader.IsIdle;

    public void Dispose()
    {
        Downloader.Dispose();
        http.Dispose();
        Stream.Dispose();
        Field.Dispose();
    }
}

// A reply that a test makes up.
sealed class FakeDownload : IDownload
{
    public byte[] Bytes = Array.Empty<byte>();
    public bool IsDisposed;

    public long ReceivedBytes => Bytes.Length;
    public bool IsDone { get; set; } = true;
    public string Error { get; set; }
    public int StatusCode { get; set; } = 200;
    public ReadOnlySpan<byte> Body => Bytes;

    public void Dispose() => IsDisposed = true;
}
