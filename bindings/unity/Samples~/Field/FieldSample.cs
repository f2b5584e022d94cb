// A ship flies through a belt 75 AU from its sun, and destroys the rocks that it hits. Add FieldSample to an empty object and press Play.
using UnityEngine;

namespace Bolide.Samples
{
    public sealed class FieldSample : MonoBehaviour
    {
        const string Level = @"
            <level version='2' seed='3' sector-size='2km'>
              <rocks min-radius='4m' max-radius='90m' per-km2='250' gap='6m'/>
              <style name='stone' color='#e8cdb0' weight='3'/>
              <style name='ice' preset='smooth' color='#b4deff'/>
              <ring inner-radius='70AU' outer-radius='80AU' feather='1AU'/>
            </level>";

        AsteroidField field;

        void Start()
        {
            GameObject ship = gameObject;
            Rigidbody2D body = ship.AddComponent<Rigidbody2D>();
            body.gravityScale = 0;
            body.SetVelocity(new Vector2(8, 2));
            Vector2[] hull = { new Vector2(2, 0.5f), new Vector2(-1.2f, 0.7f), new Vector2(-0.7f, -1.2f) };
            var bumper = ship.AddComponent<PolygonCollider2D>();
            (bumper.isTrigger, bumper.pathCount) = (true, 1);
            bumper.SetPath(0, hull);
            var line = ship.AddComponent<LineRenderer>();
            (line.useWorldSpace, line.loop, line.widthMultiplier, line.positionCount) = (false, true, 0.3f, hull.Length);
            for (int i = 0; i < hull.Length; i++) line.SetPosition(i, hull[i]);
            StockMaterial.FillIn(line);

            var sensor = ship.AddComponent<FieldSensor>();
            (sensor.range, sensor.coarseRange, sensor.mediumRange, sensor.fullRange) = (1100, 700, 450, 250);
            SampleStage.FlatCamera(Vector2.zero, 60).transform.SetParent(ship.transform);

            field = new GameObject("Field").AddComponent<AsteroidField>();
            (field.level, field.player, field.originX) = (new TextAsset(Level), ship.transform, 75 * FieldPoint.AU);
            (field.metersPerUnit, field.recenterDistance, field.colliderRange) = (10, 200, 100);
        }

        void OnTriggerEnter2D(Collider2D other)
        {
            if (other.TryGetComponent(out FieldRock hit)) field.Field.DestroyRock(hit.Rock.Id);
        }
    }
}
