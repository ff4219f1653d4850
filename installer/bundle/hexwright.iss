; Inno Setup's recipe. It has never been run. windows.py defines the names in braces with a hash.

[Setup]
; An upgrade finds the old version by this, so it must never change.
AppId=Hexwright
AppName=Hexwright
AppVersion={#Version}
AppPublisher={#Author}
LicenseFile={#Licence}
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\Hexwright.exe
DefaultDirName={autopf}\Hexwright
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
SolidCompression=yes
WizardStyle=modern

[Languages]
Name: "en"; MessagesFile: "compiler:Default.isl"
Name: "fi"; MessagesFile: "compiler:Languages\Finnish.isl"
Name: "hu"; MessagesFile: "compiler:Languages\Hungarian.isl"
Name: "ru"; MessagesFile: "compiler:Languages\Russian.isl"

[Tasks]
Name: "desktop"; Description: "{cm:CreateDesktopIcon}"; Flags: unchecked

[InstallDelete]
; An older version's libraries must not be loaded beside the new ones.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Bundle}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Hexwright"; Filename: "{app}\Hexwright.exe"
Name: "{autodesktop}\Hexwright"; Filename: "{app}\Hexwright.exe"; Tasks: desktop

[Registry]
Root: HKA; Subkey: "Software\Classes\.hexw"; ValueType: string; ValueData: "Hexwright.Game"; Flags: uninsdeletevalue uninsdeletekeyifempty
Root: HKA; Subkey: "Software\Classes\.hexw\OpenWithProgids"; ValueType: string; ValueName: "Hexwright.Game"; ValueData: ""; Flags: uninsdeletevalue uninsdeletekeyifempty
Root: HKA; Subkey: "Software\Classes\Hexwright.Game"; ValueType: string; ValueData: "Hexwright game"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Hexwright.Game\DefaultIcon"; ValueType: string; ValueData: "{app}\Hexwright.exe,0"
Root: HKA; Subkey: "Software\Classes\Hexwright.Game\shell\open\command"; ValueType: string; ValueData: """{app}\Hexwright.exe"" ""%1"""

[Run]
Filename: "{app}\Hexwright.exe"; Description: "{cm:LaunchProgram,Hexwright}"; Flags: postinstall nowait skipifsilent
