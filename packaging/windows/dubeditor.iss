; The installer, for Inno Setup 6.3 or later. After packaging/build.py:
;   iscc packaging\windows\dubeditor.iss

#define Root AddBackslash(SourcePath) + "..\.."
#define Version GetStringFileInfo(Root + "\dist\dubeditor\dubeditor.exe", "ProductVersion")

[Setup]
AppId=org.dubeditor.dubeditor
AppName=dubeditor
AppVersion={#Version}
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
DefaultDirName={autopf}\dubeditor
DisableProgramGroupPage=yes
MinVersion=10.0.18362
OutputBaseFilename=dubeditor-{#Version}-windows-x64
OutputDir={#Root}\dist
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
SetupIconFile={#Root}\build\dubeditor.ico
SolidCompression=yes
UninstallDisplayIcon={app}\dubeditor.exe
WizardStyle=modern

[InstallDelete]
; An older version's libraries would be loaded along with the new ones.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Root}\dist\dubeditor\*"; DestDir: "{app}"; Flags: ignoreversion recursesubdirs

[Icons]
Name: "{autoprograms}\dubeditor"; Filename: "{app}\dubeditor.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.dub\OpenWithProgids"; ValueType: string; ValueName: "dubeditor.project"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\dubeditor.project"; ValueType: string; ValueData: "dubeditor project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\dubeditor.project\DefaultIcon"; ValueType: string; ValueData: "{app}\dubeditor.exe,0"
Root: HKA; Subkey: "Software\Classes\dubeditor.project\shell\open\command"; ValueType: string; ValueData: """{app}\dubeditor.exe"" ""%1"""

[Run]
Filename: "{app}\dubeditor.exe"; Description: "{cm:LaunchProgram,dubeditor}"; Flags: nowait postinstall skipifsilent
