use std::any::TypeId;
use std::sync::LazyLock;

use bevy_asset::{AssetPath, LoadFromPath, UntypedHandle};
use bevy_ecs::entity::EntityHashMap;
use bevy_reflect::TypeRegistry;
use bevy_world_serialization::DynamicWorld;
use bevy_world_serialization::serde::WorldDeserializer;
use harness::saves::Format;
use serde::de::DeserializeSeed;

use crate::bevy::{FlatWorld, Health, Position, Velocity};

static TYPES: LazyLock<TypeRegistry> = LazyLock::new(|| {
    let mut types = TypeRegistry::new();
    types.register::<Position>();
    types.register::<Velocity>();
    types.register::<Health>();
    types
});

struct NoAssets;

impl LoadFromPath for NoAssets {
    fn load_from_path_erased(&mut self, _: TypeId, path: AssetPath<'static>) -> UntypedHandle {
        unreachable!("the world has no assets, yet names {path}")
    }
}

pub struct Ron;

impl Format for Ron {
    type World = FlatWorld;
    type File = String;

    fn save(flat: &mut FlatWorld) -> String {
        DynamicWorld::from_world_with(&flat.world, &TYPES).serialize(&TYPES).unwrap()
    }

    fn load(file: &String, empty: &mut FlatWorld) {
        let seed = WorldDeserializer { type_registry: &TYPES, load_from_path: &mut NoAssets };
        let loaded = seed.deserialize(&mut ron::Deserializer::from_str(file).unwrap()).unwrap();
        loaded.write_to_world_with(&mut empty.world, &mut EntityHashMap::new(), &TYPES).unwrap();
    }
}
