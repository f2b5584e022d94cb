use super::*;
use crate::api::{Access, Constant, Function, Variable};

const NO_STEPS: &str = "";

/// Holds a changed API against a lock of today's.
fn after(change: impl FnOnce(&mut Api), changelog: &str) -> Result<Changes> {
    let mut api = Api::read().unwrap();
    let lock = Vec::from_iter(c_facts::facts(&api)).join("\n");
    change(&mut api);
    compare("c.txt", &lock, &c_facts::facts_since(&lock, &api), &UpgradeSteps::parse(changelog))
}

fn function<'a>(api: &'a mut Api, name: &str) -> &'a mut Function {
    api.functions.iter_mut().find(|it| it.item.name == name).unwrap()
}

fn constant<'a>(api: &'a mut Api, name: &str) -> &'a mut Constant {
    api.constants.iter_mut().find(|it| it.item.name == name).unwrap()
}

fn fields<'a>(api: &'a mut Api, name: &str) -> &'a mut Vec<Variable> {
    &mut api.structs.iter_mut().find(|it| it.item.name == name).unwrap().fields
}

fn grow(api: &mut Api, name: &str) {
    let fields = fields(api, name);
    fields.push(Variable { name: "more".into(), ..fields[1].clone() });
}

fn step(text: &str) -> String {
    format!("# Changes\n\n## Unreleased\n\n### Upgrade steps\n\n#### Paths\n\n- {text}\n\n## 0.1.0\n")
}

#[test]
fn a_removal_or_a_change_needs_its_own_upgrade_step() {
    type Change = fn(&mut Api);
    let changes: [(&str, Change); 9] = [
        ("bolide_path_free", |api| api.functions.retain(|it| it.item.name != "bolide_path_free")),
        ("bolide_path_free", |api| {
            function(api, "bolide_path_free").parameters[0].ty.pointers[0] = Access::Const
        }),
        ("bolide_cubic_length", |api| {
            function(api, "bolide_cubic_length").parameters[1].ty.base = "double".into()
        }),
        ("bolide_version", |api| function(api, "bolide_version").returns.base = "uint64_t".into()),
        ("BOLIDE_WRAP_LOOP", |api| constant(api, "BOLIDE_WRAP_LOOP").value = 7.into()),
        ("BolideStatus", |api| api.aliases[0].base = "int64_t".into()),
        ("BolideColliderOptions", |api| fields(api, "BolideColliderOptions")[3].name = "renamed".into()),
        ("BolideColliderOptions", |api| fields(api, "BolideColliderOptions").swap(2, 3)),
        ("BolideKnot", |api| grow(api, "BolideKnot")),
    ];
    for (name, change) in changes {
        let good = step(&format!("`{name}` has changed: compile again."));
        assert!(after(change, &good).unwrap().left > 0, "{name}");
        for bad in [
            NO_STEPS.into(),
            step(&format!("`{name}`")),
            step(&format!("`{name}_2` has changed: compile again.")),
            good.replace("Upgrade steps", "Added"),
            good.replace("Unreleased", "0.0.9"),
        ] {
            assert!(after(change, &bad).unwrap_err().to_string().contains(name), "{bad}");
        }
    }
}

#[test]
fn an_addition_passes() {
    let new = |change: fn(&mut Api)| after(change, NO_STEPS).unwrap().new;
    assert_eq!(new(|api| grow(api, "BolideColliderOptions")), 1);
    assert_eq!(new(|api| function(api, "bolide_cubic_length").parameters[1].name = "renamed".into()), 0);
    assert_eq!(new(|api| constant(api, "BOLIDE_MAX_COUNT").value = u32::MAX.into()), 0);
    let add_function = |api: &mut Api| {
        let mut added = function(api, "bolide_version").clone();
        added.item.name = "bolide_new".into();
        api.functions.push(added);
    };
    assert_eq!(new(add_function), 1);
}

#[test]
fn a_grown_struct_keeps_its_first_form_through_a_release() {
    let mut api = Api::read().unwrap();
    let (lock, count) =
        (Vec::from_iter(c_facts::facts(&api)).join("\n"), fields(&mut api, "BolideAim").len());
    grow(&mut api, "BolideAim");
    let lock = Vec::from_iter(c_facts::facts_since(&lock, &api)).join("\n");
    assert_eq!(c_facts::first_field_count(&lock, api.find_struct("BolideAim").unwrap()), Some(count));
}

#[test]
fn a_csharp_step_names_the_member_and_none_frees_a_guid() {
    let now = Facts::from(["Bolide.Turret: class".into()]);
    let passes = |lost: &str, name: &str| {
        compare("unity.txt", lost, &now, &UpgradeSteps::parse(&step(&format!("Replace `{name}`.")))).is_ok()
    };
    assert!(passes("Bolide.Turret: get_OnTarget(): Boolean", "Turret.OnTarget"));
    assert!(passes("Bolide.Turret: static Fire(Int32 count): Void", "Turret.Fire(count)"));
    assert!(!passes("Bolide.Turret: get_OnTarget(): Boolean", "Turret"));
    assert!(passes("Bolide.Gone: Size: Single", "Gone"));
    assert!(!passes("Bolide.Turret: has the GUID 12", "Turret"));
}

#[test]
fn a_step_for_godot_names_the_member_as_a_script_does() {
    let now = Facts::from(["BolideScene: extends RefCounted".into()]);
    for (fact, name) in [
        ("BolideScene: func add_box(Vector3): int", "BolideScene.add_box"),
        ("BolideScene: static func open: parameter 2 is int = 0", "BolideScene.open"),
        ("BolideScene: stored var speed: float = 3.0", "BolideScene.speed"),
        ("BolideScene: extends Node", "BolideScene"),
        ("BolideGone: signal hit(int)", "BolideGone"),
    ] {
        assert!(compare("godot.txt", fact, &now, &UpgradeSteps::parse(NO_STEPS)).is_err(), "{fact}");
        let steps = UpgradeSteps::parse(&step(&format!("`{name}` has changed: use the new one.")));
        assert_eq!(compare("godot.txt", fact, &now, &steps).unwrap().left, 1, "{fact}");
    }
}
