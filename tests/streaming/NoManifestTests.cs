using System;
using System.IO;
using System.Linq;
using Bolide;

// A folder that has no manifest, as release 0.1.0 wrote it, or that seems to have none. Served by nginx.
static class NoManifestTests
{
    static readonly Sector Changed = new Sector(0, 0), Listed = new Sector(-1, 1), Unchanged = new Sector(1, -2);

    [Test]
    static void AVersion1FolderArrivesWhole()
    {
        using World world = World.Version1();
        foreach (string way in new[] { "plain", "hidden" })
        {
            using var player = new Player(world.Address(way));
            player.CatchUp(world);
            Assert.That(player.ManifestProblems.Count == 0, player.Report);
        }
    }

    [Test]
    static void AWrongFolderIsReportedUntilItIsThere()
    {
        foreach (var (way, status) in new[] { ("plain", "404"), ("hidden", "403") })
        {
            using World world = World.Version1();
            Directory.Move(world.Folder, world.Folder + "-elsewhere");
            using var player = new Player(world.Address(way));
            player.RunUntil(() => player.TimesAsked(Changed.FileName) >= 2 && player.Problems.Count >= 16);
            Assert.That(player.KnowsNothing && player.Problems.Values.All(problem => problem.Contains(status)), player.Report);
            Directory.Move(world.Folder + "-elsewhere", world.Folder);
            player.CatchUp(world);
        }
    }

    // The folder has a manifest after all, and one of the files that it lists is not there.
    static void ComesBackWithAManifest(string way, Action<Player> whileGone)
    {
        using World world = World.With(Changed, Listed);
        File.Delete(world.PathOf(Listed.FileName));
        Directory.Move(world.Folder, world.Folder + "-elsewhere");
        using var player = new Player(world.Address(way));
        player.Downloader.ManifestInterval = TimeSpan.FromHours(1);
        player.RunUntil(() => player.Problems.Count >= 16);
        whileGone(player);
        Directory.Move(world.Folder + "-elsewhere", world.Folder);
        player.RunUntil(() => player.Problems[Listed].Contains("but the manifest lists") || !player.IsPending(Listed));
        Assert.That(player.IsPending(Listed), way);
    }

    [Test]
    static void AManifestThatWasOutOfReachIsAskedForAgainWithTheFirstGoodFile()
    {
        foreach (string way in new[] { "plain", "hidden", "cdn" }) ComesBackWithAManifest(way, player => { });
    }

    [Test]
    static void ALateAnswerFromBeforeTheFirstGoodFileIsNotBelieved()
    {
        ComesBackWithAManifest("plain", player =>
        {
            FakeDownload late = null;
            player.Intercept = name => late == null && name == Field.ManifestFileName ? late = new FakeDownload { StatusCode = 404, IsDone = false } : null;
            (player.Downloader.ManifestInterval, player.Downloader.Timeout) = (TimeSpan.FromMilliseconds(1), TimeSpan.FromHours(1));
            player.RunUntil(() => late != null);
            player.Downloader.ManifestInterval = TimeSpan.FromHours(1);
            player.AfterFrame = () => late.IsDone = !player.IsPending(Changed);
        });
    }

    [Test]
    static void AFileThatIsNotASectorProvesNothing()
    {
        using World world = World.Version1();
        foreach (string file in world.Files) File.WriteAllText(file, "<p>Not here</p>");
        using var player = new Player(world.Address("plain"));
        player.RunUntil(() => player.TimesAsked(Changed.FileName) >= 2 && player.TimesAsked(Unchanged.FileName) >= 2);
        Assert.That(player.KnowsNothing);
    }

    [Test]
    static void TheGameMaySayThatAnEmptyFolderIsRightAndItMayGainAManifest()
    {
        using World world = World.With();
        foreach (string file in world.Files) File.Delete(file);
        using var player = new Player(world.Address("hidden"));
        (player.Downloader.TrustMissingFiles, player.Downloader.ManifestInterval) = (true, TimeSpan.FromMilliseconds(50));
        player.CatchUp(world);
        world.Change(Changed);
        player.CatchUp(world);
        Assert.That(player.HasNoProblem, player.Report);
    }
}
