// A flight through a planet's ring, whose gun destroys the rocks ahead. Add Field3DSample to an empty object and press Play.
using UnityEngine;

namespace Bolide.Samples
{
    public sealed class Field3DSample : MonoBehaviour
    {
        const string Level = @"
            <level version='2' dimensions='3' seed='3' sector-size='4km'>
              <rocks min-radius='2m' max-radius='60m' per-km3='12000' gap='2m'/>
              <style preset='rocky' color='#b8a48e' weight='3'/>
              <style preset='shard' color='#b4d2e8'/>
              <ring inner-radius='70000km' outer-radius='90000km' thickness='300m' thickness-feather='100m'/>
            </level>";

        const float Speed = 40, GunRange = 120;

        AsteroidField3D field;

        void Start()
        {
            Camera camera = Camera.main;
            if (camera == null) camera = new GameObject("Main Camera") { tag = "MainCamera" }.AddComponent<Camera>();
            camera.transform.SetParent(transform);
            camera.transform.SetPositionAndRotation(transform.position, transform.rotation);
            (camera.farClipPlane, camera.clearFlags, camera.backgroundColor) = (20000, CameraClearFlags.SolidColor, new Color(0.02f, 0.02f, 0.05f));

            field = new GameObject("Field").AddComponent<AsteroidField3D>();
            (field.level, field.player, field.originX, field.recenterDistance) = (new TextAsset(Level), transform, 8e7, 200);
        }

        void Update()
        {
            transform.position += transform.forward * (Speed * Time.deltaTime);
            if (field.TryCast(transform.position, transform.position + transform.forward * GunRange, out FieldHit hit)) field.Field.DestroyRock(hit.Id);
        }
    }
}
